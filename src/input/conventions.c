#include "input/conventions.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text_file.h"
#include "base/words.h"

#include <string.h>

IniFile *conventions_load(GError **error) {
    static const IniSchema schemas[] = {
        {"elf", "machines",
         "class byte-order mapping-symbols code-symbol function-bit descriptors word-bytes "
         "word-directive listing-formats"},
        {NULL, NULL, NULL},
    };
    g_autoptr(IniFile) file = ini_file_new();
    g_autofree char *path = data_path("isa", "common", "elf.ini", NULL);
    if (!ini_file_read(file, path, NULL, error) || !ini_file_check(file, schemas, error))
        return NULL;
    return g_steal_pointer(&file);
}

bool conventions_list(const IniSection *section, const char *key, unsigned number) {
    g_autofree char *wanted = g_strdup_printf("%u", number);
    return words_include(ini_value(section, key), wanted);
}

uint64_t conventions_word_sizes(const IniFile *conventions, const Isa *isa) {
    const IniSection *section = ini_section(conventions, "elf", isa->base);
    if (!section)
        return isa->encoding.min_length > 1 ? UINT64_C(1) << isa->encoding.min_length : 0;
    uint64_t sizes = 0;
    for (unsigned size = 2; size <= MAX_BYTES; size++)
        sizes |= (uint64_t)conventions_list(section, "word-bytes", size) << size;
    return sizes;
}

unsigned conventions_word_directive(const IniFile *conventions, const Isa *isa) {
    const IniSection *section = ini_section(conventions, "elf", isa->base);
    for (unsigned size = 2; size <= sizeof(uint64_t); size *= 2)
        if (conventions_list(section, "word-directive", size))
            return size;
    return 0;
}

bool conventions_mark_data(const IniFile *conventions, const Isa *isa) {
    return ini_value(ini_section(conventions, "elf", isa->base), "mapping-symbols") != NULL;
}

bool conventions_share_files(const IniFile *conventions, const Isa *isa) {
    return ini_value(ini_section(conventions, "elf", isa->base), "function-bit") != NULL;
}

GString *conventions_others(const IniFile *conventions, const Isa *isa, ConventionTest *passes,
                            const void *context) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < conventions->sections->len; i++) {
        const IniSection *section = conventions->sections->pdata[i];
        if (passes(section, context) && !g_str_equal(section->name, isa->base))
            g_string_append_printf(names, "%s--arch %s", names->len ? " or " : "", section->name);
    }
    return names;
}

static bool matches_any(const char *patterns, const char *name) {
    g_auto(GStrv) words = split_words(patterns);
    for (char **word = words; *word; word++)
        if (g_pattern_match_simple(*word, name))
            return true;
    return false;
}

static bool has_format(const IniSection *section, const void *format) {
    return matches_any(ini_value(section, "listing-formats"), format);
}

bool conventions_check_format(const IniFile *conventions, const Isa *isa, const char *format,
                              GError **error) {
    const IniSection *own = ini_section(conventions, "elf", isa->base);
    g_autofree char *name = g_ascii_strdown(format, -1);
    g_strdelimit(text_make_printable(name, strlen(name)), " ", '-');
    if (!ini_value(own, "listing-formats") || has_format(own, name))
        return true;
    g_autoptr(GString) others = conventions_others(conventions, isa, has_format, name);
    if (others->len)
        return fail(error, "the listing's format, %.40s, holds no %s code. Use %s.", name,
                    isa->name, others->str);
    /* A format such as `binary` or `elf32-little` names no machine. */
    if (!matches_any("elf*", name) ||
        matches_any("elf32-little elf64-little elf32-big elf64-big *-unknown", name))
        return true;
    return fail(error,
                "the listing's format, %.40s, is not for %s. Check --arch, or leave out "
                "the heading.",
                name, isa->name);
}
