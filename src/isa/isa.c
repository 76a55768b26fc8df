#include "isa/isa.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "isa/encoding_file.h"
#include "isa/names.h"
#include "isa/schema.h"

#include <string.h>

static const IniEntry *isa_entry(const Isa *isa, const char *key) {
    return ini_entry(ini_section(isa->file, "isa", ""), key);
}

const char *isa_value(const Isa *isa, const char *key) {
    return ini_value(ini_section(isa->file, "isa", ""), key);
}

GPtrArray *isa_shipped_names(void) {
    g_autofree char *folder = data_path("isa", NULL);
    return folder_names(folder, ".ini");
}

static char *shipped_path(const char *name) {
    g_autofree char *file_name = g_strconcat(name, ".ini", NULL);
    return data_path("isa", file_name, NULL);
}

static bool read_description(IniFile *file, const char *path, GError **error) {
    g_autofree char *library = data_path("isa", NULL);
    return ini_file_read(file, path, library, error);
}

static bool is_called(const char *shipped, const char *name) {
    g_autofree char *path = shipped_path(shipped);
    g_autoptr(IniFile) file = ini_file_new();
    read_description(file, path, NULL);
    return g_str_equal(shipped, name) ||
           words_include(ini_value(ini_section(file, "isa", ""), "aliases"), name);
}

static char *find_description(const char *name, GError **error) {
    if (strchr(name, '/') || g_str_has_suffix(name, ".ini"))
        return g_strdup(name);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(GPtrArray) shipped = isa_shipped_names();
    for (size_t i = 0; i < shipped->len; i++)
        if (is_called(shipped->pdata[i], lower))
            return shipped_path(shipped->pdata[i]);
    g_ptr_array_add(shipped, NULL);
    g_autofree char *choices = g_strjoinv(", ", (char **)shipped->pdata);
    fail(error, "unknown architecture '%s'. Choose one of %s, or give an .ini file's path.", name,
         choices);
    return NULL;
}

static bool choose_syntax(Isa *isa, const char *syntax, GError **error) {
    const char *choices = isa_value(isa, "syntaxes");
    g_auto(GStrv) syntaxes = split_words(choices);
    if (syntax && !syntaxes[0])
        return fail(error, "%s has only one syntax. Leave out --syntax.", isa->name);
    if (syntax && !words_include(choices, syntax))
        return fail(error, "unknown syntax '%s'. For %s, choose from: %s", syntax, isa->name,
                    choices);
    isa->syntax = g_strdup(syntax ? syntax : syntaxes[0]);
    const IniEntry *overlay =
        isa->syntax ? ini_entry(ini_section(isa->file, "syntax", isa->syntax), "overlay") : NULL;
    if (!overlay)
        return true;
    g_autofree char *folder = g_path_get_dirname(overlay->path);
    g_autofree char *path = g_build_filename(folder, overlay->value, NULL);
    return read_description(isa->file, path, error);
}

static bool load_known_bytes(Isa *isa, GError **error) {
    return load_bytes(ini_section(isa->file, "isa", ""), "known-bytes", &isa->known_bytes, error) &&
           (encoding_allows_length(&isa->encoding, isa->known_bytes.size) ||
            ini_fail(error, isa_entry(isa, "known-bytes"),
                     "the known instruction has %u bytes, which is not one of the lengths: %s",
                     (unsigned)isa->known_bytes.size, isa_value(isa, "lengths")));
}

static bool load_contexts(Isa *isa, GError **error) {
    const IniSection *section = ini_section(isa->file, "context", "");
    g_auto(GStrv) words = split_at(ini_value(section, "after"), " \t,");
    for (char **word = words; *word; word++) {
        Bytes context;
        if (!bytes_parse(*word, &context, NULL) ||
            !encoding_allows_length(&isa->encoding, context.size))
            return ini_fail(error, ini_entry(section, "after"),
                            "'%s' is not the hex of one instruction. Its lengths are: %s", *word,
                            isa_value(isa, "lengths"));
        g_array_append_val(isa->contexts, context);
    }
    return true;
}

static bool load_basics(Isa *isa, GError **error) {
    isa->bare_numbers_are_addresses = g_strcmp0(isa_value(isa, "bare-numbers"), "addresses") == 0;
    isa->title = isa_value(isa, "title");
    isa->known_text = isa_value(isa, "known-text");
    isa->comment = isa_value(isa, "comment");
    if (isa->comment && !*isa->comment)
        isa->comment = NULL;
    if (!encoding_load(isa->file, &isa->encoding, error) || !load_known_bytes(isa, error) ||
        !load_contexts(isa, error) ||
        !pattern_from_key(ini_section(isa->file, "isa", ""), "shared-operand", &isa->shared_operand,
                          error))
        return false;
    g_auto(GStrv) words = split_words(isa_value(isa, "prefix-words"));
    for (char **word = words; *word; word++)
        lexicon_add(&isa->lexicon, *word)->is_prefix = true;
    return true;
}

static void add_register(Isa *isa, const char *name, const char *set) {
    LexiconEntry *entry = lexicon_add(&isa->lexicon, name);
    g_strlcpy(entry->register_set, set, sizeof entry->register_set);
    entry->register_set_size = (uint8_t)strlen(entry->register_set);
    entry->file = set;
    for (size_t i = 0; i < isa->file->sections->len; i++) {
        const IniSection *sizes = isa->file->sections->pdata[i];
        if (g_str_equal(sizes->kind, "sizes") && ini_value(sizes, set)) {
            entry->file = sizes->name;
            entry->bits = (unsigned)g_ascii_strtoull(ini_value(sizes, set), NULL, 10);
        }
    }
}

static bool load_register_set(Isa *isa, const IniEntry *set, GError **error) {
    g_autoptr(GPtrArray) names = names_expand(set, set->value, error);
    for (size_t i = 0; names && i < names->len; i++)
        add_register(isa, names->pdata[i], set->key);
    return names;
}

static bool load_registers(Isa *isa, const IniSection *section, GError **error) {
    for (size_t i = 0; g_str_equal(section->kind, "registers") && i < section->entries->len; i++)
        if (!load_register_set(isa, section->entries->pdata[i], error))
            return false;
    return true;
}

static char *find_base(const Isa *isa) {
    g_autofree char *folder = data_path("isa", NULL);
    g_autofree char *shipped = g_canonicalize_filename(folder, NULL);
    const IniSection *section = ini_section(isa->file, "isa", "");
    for (size_t i = section->entries->len; i-- > 0;) {
        const IniEntry *entry = section->entries->pdata[i];
        g_autofree char *path = g_canonicalize_filename(entry->path, NULL);
        g_autofree char *home = g_path_get_dirname(path);
        const char *name = path + strlen(home) + 1;
        if (g_str_equal(home, shipped))
            return g_strndup(name, strcspn(name, "."));
    }
    return g_strdup(isa->name);
}

Isa *isa_load(const char *name, const char *syntax, GError **error) {
    g_autofree char *path = find_description(name, error);
    if (!path)
        return NULL;
    g_autoptr(Isa) isa = g_new0(Isa, 1);
    isa->file = ini_file_new();
    isa->name = g_path_get_basename(path);
    if (g_str_has_suffix(isa->name, ".ini"))
        *strrchr(isa->name, '.') = '\0';
    isa->folder = g_path_get_dirname(path);
    isa->lexicon = lexicon_new();
    isa->contexts = bytes_array_new();
    if (!read_description(isa->file, path, error) || !choose_syntax(isa, syntax, error) ||
        !schema_check(isa->file, path, error))
        return NULL;
    isa->base = find_base(isa);
    bool loaded = load_basics(isa, error);
    for (size_t i = 0; loaded && i < isa->file->sections->len; i++)
        loaded = load_registers(isa, isa->file->sections->pdata[i], error);
    isa->rules = loaded ? isa_rules_load(isa->file, &isa->encoding, error) : NULL;
    return isa->rules ? g_steal_pointer(&isa) : NULL;
}

void isa_free(Isa *isa) {
    g_clear_pointer(&isa->rules, g_array_unref);
    g_array_unref(isa->contexts);
    pattern_free(isa->shared_operand);
    encoding_clear(&isa->encoding);
    lexicon_clear(&isa->lexicon);
    ini_file_free(isa->file);
    g_free(isa->syntax);
    g_free(isa->folder);
    g_free(isa->base);
    g_free(isa->name);
    g_free(isa);
}
