#include "builds/compile.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "builds/sanitizers.h"

#include <stdlib.h>
#include <string.h>

enum { OUTPUT_LIMIT = 3000, SYMBOLS_SHOWN = 3 };

static const char *const worker_sources[] = {"worker/serve.c", "worker/adapter_main.c",
                                             "worker/details_line.c"};
static const char *const worker_headers[] = {
    "worker/serve.h",           "worker/protocol.h",     "include/teasel/decoder.h",
    "include/teasel/helpers.h", "worker/details_line.h", "include/teasel/details.h"};

typedef struct {
    const Recipe *recipe;
    const IniSection *adapter;
    const char *folder;
    Installation installation;
    GPtrArray *start; /* the compiler, and the flags of every step */
    GPtrArray *objects;
    GPtrArray *inputs;
} Compilation;

GPtrArray *shipped_sources(const IniSection *adapter) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(worker_sources); i++)
        g_ptr_array_add(paths, data_path(worker_sources[i], NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(worker_headers); i++)
        g_ptr_array_add(paths, data_path(worker_headers[i], NULL));
    static const char *const keys[] = {"source", "part", "helper"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (ini_value(adapter, keys[i]))
            g_ptr_array_add(paths, data_path("adapters", ini_value(adapter, keys[i]), NULL));
    return paths;
}

static G_GNUC_NULL_TERMINATED void add_words(GPtrArray *command, ...) {
    va_list words;
    va_start(words, command);
    for (const char *word = NULL; (word = va_arg(words, const char *));)
        g_ptr_array_add(command, g_strdup(word));
    va_end(words);
}

static void add_all(GPtrArray *command, const GPtrArray *words) {
    for (size_t i = 0; i < words->len; i++)
        add_words(command, words->pdata[i], NULL);
}

static bool add_users_words(GPtrArray *command, const char *option, const char *text,
                            GError **error) {
    g_auto(GStrv) words = NULL;
    if (text && !g_shell_parse_argv(text, NULL, &words, NULL))
        return fail(error, "cannot split %s '%s' into words. Check its quotes.", option, text);
    for (char **word = words; word && *word; word++)
        add_words(command, *word, NULL);
    return true;
}

static GPtrArray *new_command(const Compilation *compilation) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    add_all(command, compilation->start);
    return command;
}

/* A linker names a symbol at each use, often in hundreds of lines. NULL if none is undefined. */
static char *undefined_symbols(const char *messages) {
    g_autoptr(GRegex) complaint =
        g_regex_new("undefined (?:reference to [`']|symbol: )([^'\n]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(complaint, messages, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char *name = g_match_info_fetch(match, 1);
        if (g_hash_table_add(seen, name) && g_hash_table_size(seen) <= SYMBOLS_SHOWN)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
    }
    if (g_hash_table_size(seen) > SYMBOLS_SHOWN)
        g_string_append_printf(list, " and %u more", g_hash_table_size(seen) - SYMBOLS_SHOWN);
    return list->len ? g_strdup(list->str) : NULL;
}

static bool run_compiler(const Compilation *compilation, GPtrArray *command, char **output,
                         GError **error) {
    const char *directory = compilation->recipe->directory;
    g_ptr_array_add(command, NULL);
    g_autofree char *messages = NULL;
    g_autoptr(GError) problem = NULL;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    int status = 0;
    if (!g_spawn_sync(g_file_test(directory, G_FILE_TEST_IS_DIR) ? directory : NULL,
                      (char **)command->pdata, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, output,
                      &messages, &status, &problem))
        return fail(error, "cannot run the compiler '%s'. Install it, or name another with --cc.",
                    (const char *)command->pdata[0]);
    if (status == 0)
        return true;
    g_autofree char *symbols = undefined_symbols(messages);
    const char *advice = ini_value(compilation->adapter, "link-advice");
    if (symbols)
        return fail(error,
                    "the worker does not link, for undefined symbols: %s. Name the library that "
                    "has them with --ldflags.%s%s",
                    symbols, advice ? " " : "", advice ? advice : "");
    g_autofree char *line = g_strjoinv(" ", (char **)command->pdata);
    return fail(error,
                "the worker does not build. Pass what it lacks with --cflags or --ldflags, and use "
                "the library's own compiler with --cc.\n%.*s\n%.*s",
                OUTPUT_LIMIT, line, OUTPUT_LIMIT, g_strchomp(messages));
}

/* Compilers and linkers write an empty make rule for each file that they read. */
static void note_inputs(const Compilation *compilation, const char *rules_path) {
    g_autofree char *rules = NULL;
    g_file_get_contents(rules_path, &rules, NULL, NULL);
    g_autofree char *shipped = data_path("", NULL);
    g_autoptr(GRegex) escape = g_regex_new("\\\\(?=[ #:])|\\$(?=\\$)|:$", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = split_at(rules, "\n");
    for (char **line = lines; *line; line++) {
        if (!g_str_has_suffix(*line, ":"))
            continue;
        g_autofree char *path = g_regex_replace_literal(escape, *line, -1, 0, "", 0, NULL);
        if (g_str_has_prefix(path, compilation->folder) || g_str_has_prefix(path, shipped))
            continue;
        const char *start = g_path_is_absolute(path) ? "/" : compilation->recipe->directory;
        g_ptr_array_add(compilation->inputs, g_build_filename(start, path, NULL));
    }
}

/* For a library that cannot tell its version, the name of its file may. */
static void define_version(GPtrArray *command, const GPtrArray *libraries) {
    g_autofree char *file = libraries->len ? realpath(libraries->pdata[0], NULL) : NULL;
    g_auto(GStrv) parts =
        g_regex_split_simple("(\\d+(?:\\.\\d+)+)[^/]*$", file ? file : "", G_REGEX_RAW, 0);
    if (g_strv_length(parts) > 1)
        g_ptr_array_add(command, g_strdup_printf("-DTEASEL_LIBRARY_VERSION=\"%s\"", parts[1]));
}

static void add_header_folders(const Compilation *compilation, GPtrArray *command) {
    const GPtrArray *folders = compilation->installation.header_folders;
    for (size_t i = 0; i < folders->len; i++)
        add_words(command, "-I", folders->pdata[i], NULL);
}

/* C cannot ask whether an enum has a member, so the names are taken from the preprocessed header.
 */
static bool define_constants(const Compilation *compilation, GPtrArray *command, GError **error) {
    const char *pattern = ini_value(compilation->adapter, "constants");
    if (!pattern)
        return true;
    g_auto(GStrv) headers = split_words(ini_value(compilation->adapter, "headers"));
    g_autoptr(GPtrArray) preprocess = new_command(compilation);
    add_header_folders(compilation, preprocess);
    add_words(preprocess, "-E", "-xc", "-include", headers[0], "/dev/null", NULL);
    g_autofree char *text = NULL;
    if (!run_compiler(compilation, preprocess, &text, error))
        return false;
    g_autoptr(GRegex) name = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *macro = g_string_new("-DTEASEL_CONSTANTS=");
    for (g_regex_match(name, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        g_string_append_printf(macro, "TEASEL_CONSTANT(%s)", found);
    }
    g_ptr_array_add(command, g_string_free(macro, FALSE));
    return true;
}

static bool compile_source(Compilation *compilation, const char *source, bool is_adapter,
                           const char *flags, GError **error) {
    char *object = g_strdup_printf("%s/%u.o", compilation->folder, compilation->objects->len);
    g_ptr_array_add(compilation->objects, object);
    g_autofree char *rules = g_strconcat(object, ".d", NULL);
    g_autofree char *headers = data_path("include", NULL);
    g_autoptr(GPtrArray) command = new_command(compilation);
    add_words(command, "-c", source, "-o", object, "-MD", "-MP", "-MF", rules, "-I", headers, NULL);
    if (is_adapter) {
        /* For a user's copy of a shipped adapter, which includes its parts. */
        g_autofree char *parts = data_path("adapters", NULL);
        add_words(command, "-iquote", parts, NULL);
        add_header_folders(compilation, command);
        add_users_words(command, "helper-flags", flags, NULL);
        define_version(command, compilation->installation.libraries);
        if (!define_constants(compilation, command, error))
            return false;
    } else {
        /* The user's flags may be meant for another language or standard. */
        add_words(command, "-D_GNU_SOURCE", "-std=gnu17", "-w", NULL);
    }
    if (!run_compiler(compilation, command, NULL, error))
        return false;
    note_inputs(compilation, rules);
    return true;
}

static bool compiler_finds(const Compilation *compilation, const char *name, const char *ending) {
    g_autoptr(GPtrArray) question = new_command(compilation);
    g_ptr_array_add(question, g_strdup_printf("-print-file-name=lib%s%s", name, ending));
    g_autofree char *path = NULL;
    return run_compiler(compilation, question, &path, NULL) && g_path_is_absolute(path);
}

/* What archives and C++ may need besides. The linker drops the ones that nothing uses. */
static void add_system_libraries(const Compilation *compilation, GPtrArray *command) {
    g_autofree char *all =
        g_strjoin(" ", "stdc++ m", ini_value(compilation->adapter, "system-libraries"), NULL);
    g_auto(GStrv) names = split_words(all);
    add_words(command, "-Wl,--as-needed", NULL);
    for (char **name = names; *name; name++)
        if (compiler_finds(compilation, *name, ".so") || compiler_finds(compilation, *name, ".a"))
            g_ptr_array_add(command, g_strconcat("-l", *name, NULL));
}

static bool link_worker(const Compilation *compilation, GError **error) {
    const Installation *installation = &compilation->installation;
    g_autofree char *worker = g_build_filename(compilation->folder, "worker", NULL);
    g_autofree char *rules = g_strconcat(worker, ".d", NULL);
    g_autofree char *rules_option = g_strconcat("--dependency-file=", rules, NULL);
    g_autoptr(GPtrArray) command = new_command(compilation);
    /* The old kind of search path outranks LD_LIBRARY_PATH, so no other copy is tested instead. */
    add_words(command, "-o", worker, "-Xlinker", rules_option, "-Wl,--disable-new-dtags", NULL);
    for (size_t i = 0; i < installation->library_folders->len; i++) {
        const char *folder = installation->library_folders->pdata[i];
        if (strchr(folder, ':'))
            return fail(error, "the loader cannot search %s, because of the colon. Rename it.",
                        folder);
        add_words(command, "-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder, NULL);
    }
    add_all(command, compilation->objects);
    add_words(command, "-Wl,--start-group", NULL);
    add_all(command, installation->libraries);
    add_words(command, "-Wl,--end-group", NULL);
    if (!add_users_words(command, "--ldflags", compilation->recipe->linker_flags, error))
        return false;
    add_system_libraries(compilation, command);
    if (!run_compiler(compilation, command, NULL, error))
        return false;
    note_inputs(compilation, rules);
    add_all(compilation->inputs, installation->libraries);
    return true;
}

static bool compile_and_link(Compilation *compilation, GError **error) {
    const Recipe *recipe = compilation->recipe;
    if (!installation_locate(recipe, compilation->adapter, &compilation->installation, error) ||
        !add_users_words(compilation->start, "--cc", recipe->compiler ? recipe->compiler : "cc",
                         error))
        return false;
    add_words(compilation->start, "-O2", "-g", NULL);
    add_sanitizer_flags(compilation->installation.libraries, compilation->start);
    if (!add_users_words(compilation->start, "--cflags", recipe->compiler_flags, error))
        return false;
    g_autofree char *shipped =
        data_path("adapters", ini_value(compilation->adapter, "source"), NULL);
    if (!compile_source(compilation, recipe->source ? recipe->source : shipped, true, NULL, error))
        return false;
    const char *helper_name = ini_value(compilation->adapter, "helper");
    g_autofree char *helper = helper_name ? data_path("adapters", helper_name, NULL) : NULL;
    if (helper && !compile_source(compilation, helper, true,
                                  ini_value(compilation->adapter, "helper-flags"), error))
        return false;
    if (recipe->source)
        add_words(compilation->inputs, recipe->source, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(worker_sources); i++) {
        g_autofree char *source = data_path(worker_sources[i], NULL);
        if (!compile_source(compilation, source, false, NULL, error))
            return false;
    }
    return link_worker(compilation, error);
}

bool compile_worker(const Recipe *recipe, const IniSection *adapter, const char *folder,
                    GPtrArray *inputs, GError **error) {
    g_autoptr(GPtrArray) start = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_free);
    Compilation compilation = {recipe, adapter, folder, {0}, start, objects, inputs};
    bool is_built = compile_and_link(&compilation, error);
    installation_clear(&compilation.installation);
    return is_built;
}
