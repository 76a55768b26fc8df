#include "oracle/extension_names.h"

#include "base/pattern.h"
#include "base/words.h"

#include <string.h>

typedef struct {
    const char *name;
    Pattern *joins;
    Pattern *text;
} Entry;

struct ExtensionNames {
    const IniFile *file;
    GArray *entries;
    Pattern *drop;
    char **general;
};

void extension_names_free(ExtensionNames *names) {
    for (size_t i = 0; i < names->entries->len; i++) {
        pattern_free(g_array_index(names->entries, Entry, i).joins);
        pattern_free(g_array_index(names->entries, Entry, i).text);
    }
    g_array_unref(names->entries);
    pattern_free(names->drop);
    g_strfreev(names->general);
    g_free(names);
}

ExtensionNames *extension_names_load(const IniFile *file, GError **error) {
    const IniSection *all = ini_section(file, "extension-names", "");
    ExtensionNames *names = g_new(ExtensionNames, 1);
    *names = (ExtensionNames){file, g_array_new(FALSE, FALSE, sizeof(Entry)),
                              .general = split_words(ini_value(all, "general"))};
    bool is_sound = pattern_from_key(all, "drop", &names->drop, error);
    for (size_t i = 0; is_sound && i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        if (!g_str_equal(section->kind, "extension-name"))
            continue;
        Entry entry = {g_intern_string(section->name)};
        is_sound = pattern_from_key(section, "joins", &entry.joins, error) &&
                   pattern_from_key(section, "text", &entry.text, error);
        g_array_append_val(names->entries, entry);
    }
    if (!is_sound)
        g_clear_pointer(&names, extension_names_free);
    return names;
}

/* 0 for a word that is not general, which says most. */
static size_t generality(const ExtensionNames *names, const char *word) {
    for (size_t i = 0; names->general[i]; i++)
        if (g_str_equal(names->general[i], word))
            return i + 1;
    return 0;
}

/* An assembler lists all that is needed: "fp8 sve2 or sme2" is FP8. */
static char *most_specific(const ExtensionNames *names, const char *list) {
    g_auto(GStrv) words = split_words(list);
    const char *best = *words;
    for (char **word = words; *word; word++)
        best = generality(names, *word) < generality(names, best) ? *word : best;
    return best ? g_strdelimit(g_ascii_strup(best, -1), "-", '_') : NULL;
}

static char *tidied(const ExtensionNames *names, const char *name) {
    if (!name || ini_section(names->file, "features", name) ||
        ini_section(names->file, "extension", name))
        return g_strdup(name);
    g_autoptr(GString) rest = g_string_new(name);
    Match match;
    while (names->drop && pattern_find(names->drop, rest->str, rest->len, 0, &match) &&
           match.end[0] > match.start[0])
        g_string_erase(rest, (gssize)match.start[0], (gssize)(match.end[0] - match.start[0]));
    return *names->general ? most_specific(names, rest->str) : g_strdup(rest->str);
}

const char *extension_name(const ExtensionNames *names, const char *text, const char *told,
                           const char *found) {
    g_autofree char *name = tidied(names, told ? told : found);
    for (size_t i = 0; i < names->entries->len; i++) {
        const Entry *entry = &g_array_index(names->entries, Entry, i);
        /* An ISA rule sees more than a decoder tells: d50094 is APX, and its `xchg` is I86. */
        if ((name && pattern_matches(entry->joins, name)) ||
            (told && found && ini_section(names->file, "extension", found) &&
             pattern_matches(entry->joins, found)) ||
            pattern_matches(entry->text, text))
            return entry->name;
    }
    return g_intern_string(name);
}
