#include "oracle/find_assemblers.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/words.h"
#include "oracle/assembly_cache.h"

#include <string.h>

enum { VERSION_SECONDS = 10 };

static const IniSection *section_of(const Isa *isa, AssemblerKind kind) {
    return ini_section(isa->file, "assembler", assembler_family(kind));
}

/* Of the programs on PATH called `stem` and a number, the one with the highest. */
static char *newest_on_path(const char *stem) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) folders = split_at(g_getenv("PATH"), ":");
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) listing = g_dir_open(*folder, 0, NULL);
        const char *name = NULL;
        while (listing && (name = g_dir_read_name(listing)))
            if (g_str_has_prefix(name, stem) && g_ascii_isdigit(name[strlen(stem)]))
                g_ptr_array_add(found, g_strdup(name));
    }
    g_ptr_array_sort(found, compare_versioned_names);
    return found->len ? g_find_program_in_path(found->pdata[found->len - 1]) : NULL;
}

char *assembler_locate(const Isa *isa, AssemblerKind kind) {
    g_auto(GStrv) programs = split_words(ini_value(section_of(isa, kind), "programs"));
    char *path = NULL;
    for (char **program = programs; *program && !path; program++) {
        char *star = strchr(*program, '*');
        if (star)
            *star = '\0';
        path = star ? newest_on_path(*program) : g_find_program_in_path(*program);
    }
    return path;
}

char *assembler_version(const char *path) {
    g_autoptr(GString) output = g_string_new(NULL);
    process_run((const char *[]){path, "--version", NULL}, VERSION_SECONDS, output);
    g_auto(GStrv) lines = split_at(output->str, "\n");
    for (char **line = lines; *line; line++)
        if (strpbrk(*line, "0123456789"))
            return g_utf8_make_valid(g_strstrip(*line), -1);
    return NULL;
}

char *assembler_advice(const Isa *isa, AssemblerKind kind) {
    const char *package = ini_value(section_of(isa, kind), "package");
    const char *since = ini_value(section_of(isa, kind), "package-since");
    if (!package)
        return g_strdup_printf("name it in an [assembler %s] section of %s.ini",
                               assembler_family(kind), isa->name);
    return since ? g_strdup_printf("install %s, on Debian %s or later", package, since)
                 : g_strdup_printf("install Debian's %s", package);
}

static bool read_message_classes(const Isa *isa, MessageClasses *classes, GError **error) {
    const IniSection *section = ini_section(isa->file, "messages", "");
    return pattern_from_key(section, "harmless", &classes->harmless, error) &&
           pattern_from_key(section, "forbids", &classes->forbids, error) &&
           pattern_from_key(section, "doubts", &classes->doubts, error) &&
           pattern_from_key(section, "lacks", &classes->lacks, error) &&
           pattern_from_key(section, "requires", &classes->requires, error);
}

/* The user's options come last, so that they win. */
static void set_options(Assembler *assembler, const char *own_options, const char *extra_options) {
    g_auto(GStrv) own = split_words(own_options);
    g_auto(GStrv) extra = split_at(extra_options, ",");
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_strv_builder_addv(options, (const char **)own);
    g_strv_builder_addv(options, (const char **)extra);
    g_strfreev(assembler->options);
    assembler->options = g_strv_builder_end(options);
}

/* Appends the words to `options` if the assembler works with them. One that starts with a dash is
 * an option, and any other lengthens the option before it. */
static bool try_words(Assembler *assembler, GString *options, char *const *words, size_t count) {
    size_t size = options->len;
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(options, "%s%s", *words[i] == '-' ? " " : "", words[i]);
    set_options(assembler, options->str, NULL);
    bool works = assembler_takes_options(assembler);
    if (!works)
        g_string_truncate(options, size);
    return works;
}

static void choose_options(Assembler *assembler, const char *extra_options) {
    const IniSection *section = section_of(assembler->isa, assembler->kind);
    g_autoptr(GString) options = g_string_new(ini_value(section, "options"));
    g_auto(GStrv) words = split_words(ini_value(section, "if-accepted"));
    size_t count = g_strv_length(words);
    /* One that fails with no word would fail, perhaps slowly, with each. */
    if (count && !try_words(assembler, options, words, count) && count > 1 &&
        try_words(assembler, options, words, 0))
        for (size_t i = 0; i < count; i++)
            try_words(assembler, options, &words[i], 1);
    set_options(assembler, options->str, extra_options);
}

static bool set_up(Assembler *assembler, const char *extra_options, GError **error) {
    const IniSection *section = section_of(assembler->isa, assembler->kind);
    assembler->preamble = ini_value(section, "preamble");
    assembler->separator = ini_value(section, "separator");
    assembler->before_context = ini_value(section, "before-context");
    assembler->cache = assembly_cache_new();
    assembler->version = assembler_version(assembler->path);
    const char *dialect = assembler->kind == ASSEMBLER_GNU ? "for-gnu-as" : "for-llvm-mc";
    assembler->dialect = dialect_load(assembler->isa, (const char *[]){dialect, NULL}, error);
    if (!assembler->dialect || !read_message_classes(assembler->isa, &assembler->messages, error))
        return false;
    choose_options(assembler, extra_options);
    return assembler_check(assembler, error);
}

static AssemblerKind kind_of(const char *path) {
    g_autofree char *version = assembler_version(path);
    return version && strstr(version, "LLVM") ? ASSEMBLER_LLVM : ASSEMBLER_GNU;
}

bool assemblers_find(Assemblers *assemblers, const Isa *isa, const char *chosen,
                     const char *options, GError **error) {
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        assemblers->of[kind] =
            (Assembler){.isa = isa, .kind = kind, .path = assembler_locate(isa, kind)};
    AssemblerKind chosen_kind = assemblers->of[ASSEMBLER_GNU].path ? ASSEMBLER_GNU : ASSEMBLER_LLVM;
    if (chosen) {
        char *path = g_find_program_in_path(chosen);
        if (!path)
            return fail(error,
                        "the assembler '%s' is missing, or is not a program. Correct --as, "
                        "or leave it out.",
                        chosen);
        chosen_kind = kind_of(path);
        g_free(assemblers->of[chosen_kind].path);
        assemblers->of[chosen_kind].path = path;
    }
    if (!assemblers->of[chosen_kind].path) {
        g_autofree char *advice = assembler_advice(isa, ASSEMBLER_GNU);
        return fail(error, "there is no assembler for %s on PATH. Name one with --as, or %s.",
                    isa->name, advice);
    }
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (assemblers->of[kind].path &&
            !set_up(&assemblers->of[kind], kind == chosen_kind ? options : NULL, error))
            return false;
    return true;
}

void assemblers_clear(Assemblers *assemblers) {
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++) {
        Assembler *assembler = &assemblers->of[kind];
        g_clear_pointer(&assembler->path, g_free);
        g_clear_pointer(&assembler->version, g_free);
        g_clear_pointer(&assembler->options, g_strfreev);
        g_clear_pointer(&assembler->dialect, dialect_free);
        g_clear_pointer(&assembler->cache, assembly_cache_free);
        MessageClasses *classes = &assembler->messages;
        Pattern **patterns[] = {&classes->harmless, &classes->forbids, &classes->doubts,
                                &classes->lacks, &classes->requires};
        for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
            g_clear_pointer(patterns[i], pattern_free);
    }
}
