#include "base/ini_file.h"

#include "base/error.h"
#include "base/text_file.h"
#include "base/words.h"

#include <ini.h>
#include <string.h>

enum { SIZE_LIMIT = 1 << 20, LINE_LIMIT = 4000, INCLUDE_LIMIT = 16, INIH_HEADER_LIMIT = 49 };

typedef struct {
    IniFile *file;
    const char *library;
    int includes;
    GError *error;
} Reading;

typedef struct {
    Reading *reading;
    const char *path;
    const char *rest;
    int line;
    size_t key_indent;
    bool continues;
    IniEntry *last;
} Parse;

static void entry_free(void *data) {
    IniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry);
}

static void section_free(void *data) {
    IniSection *section = data;
    g_free(section->kind);
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

IniFile *ini_file_new(void) {
    IniFile *file = g_new(IniFile, 1);
    file->sections = g_ptr_array_new_with_free_func(section_free);
    return file;
}

void ini_file_free(IniFile *file) {
    g_ptr_array_unref(file->sections);
    g_free(file);
}

const IniSection *ini_section(const IniFile *file, const char *kind, const char *name) {
    for (size_t i = 0; file && i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        if (g_str_equal(section->kind, kind) && g_str_equal(section->name, name))
            return section;
    }
    return NULL;
}

const IniEntry *ini_entry(const IniSection *section, const char *key) {
    for (size_t i = section ? section->entries->len : 0; i-- > 0;) {
        const IniEntry *entry = section->entries->pdata[i];
        if (g_str_equal(entry->key, key))
            return entry;
    }
    return NULL;
}

const char *ini_value(const IniSection *section, const char *key) {
    const IniEntry *entry = ini_entry(section, key);
    return entry ? entry->value : NULL;
}

bool ini_is_yes(const IniSection *section, const char *key) {
    return g_strcmp0(ini_value(section, key), "yes") == 0;
}

bool ini_fail(GError **error, const IniEntry *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, "%s:%d: %s", entry->path, entry->line, problem);
}

static const IniSection *section_for_header(IniFile *file, const char *header) {
    g_autofree char *trimmed = g_strstrip(g_strdup(header));
    size_t kind_size = strcspn(trimmed, " \t");
    g_autofree char *kind = g_strndup(trimmed, kind_size);
    const char *name = g_strchug(trimmed + kind_size);
    const IniSection *known = ini_section(file, kind, name);
    if (known)
        return known;
    IniSection *section = g_new(IniSection, 1);
    *section = (IniSection){g_steal_pointer(&kind), g_strdup(name),
                            g_ptr_array_new_with_free_func(entry_free)};
    g_ptr_array_add(file->sections, section);
    return section;
}

/* Hands inih one line, indented only if it continues a value, so that keys may be indented. */
static char *next_line(char *buffer, int capacity, void *stream) {
    Parse *parse = stream;
    if (!*parse->rest || parse->reading->error)
        return NULL;
    const char *line = parse->rest;
    size_t size = strcspn(line, "\n");
    size_t indent = strspn(line, " \t");
    parse->rest += size + (line[size] == '\n');
    parse->line++;
    if (size + 2 >= (size_t)capacity) {
        fail(&parse->reading->error, "%s:%d: the line is longer than the limit of %d bytes",
             parse->path, parse->line, LINE_LIMIT);
        return NULL;
    }
    parse->continues = parse->last && indent > parse->key_indent;
    if (!parse->continues && indent < size && !strchr("#;", line[indent])) {
        parse->key_indent = indent;
        parse->last = NULL;
    }
    size_t skipped = parse->continues ? 0 : indent;
    memcpy(buffer, line + skipped, size - skipped);
    buffer[size - skipped] = '\0';
    return buffer;
}

static bool read_file(Reading *reading, const char *path);

static void include_file(Parse *parse, const IniEntry *place, const char *name) {
    Reading *reading = parse->reading;
    g_autofree char *folder = g_path_get_dirname(parse->path);
    g_autofree char *beside = g_canonicalize_filename(folder, NULL);
    g_autofree char *path = g_canonicalize_filename(name, beside);
    if (reading->library && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_free(path);
        path = g_build_filename(reading->library, name, NULL);
    }
    if (++reading->includes > INCLUDE_LIMIT)
        ini_fail(&reading->error, place, "more than %d includes; is there a loop?", INCLUDE_LIMIT);
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        ini_fail(&reading->error, place, "there is no file '%s' to include in %s", name, folder);
    else
        read_file(reading, path);
}

static char *unquoted(const char *value) {
    size_t size = strlen(value);
    bool quoted = size >= 2 && value[0] == '"' && value[size - 1] == '"';
    return quoted ? g_strndup(value + 1, size - 2) : g_strdup(value);
}

static int take_value(void *user, const char *header, const char *key, const char *value) {
    Parse *parse = user;
    IniEntry place = {.path = parse->path, .line = parse->line};
    if (parse->continues) {
        g_autofree char *start = parse->last->value;
        const char *gap = !*start || g_str_has_suffix(start, "|") ? "" : " ";
        parse->last->value = g_strconcat(start, gap, value, NULL);
    } else if (g_str_equal(key, "include")) {
        include_file(parse, &place, value);
    } else if (!*header) {
        ini_fail(&parse->reading->error, &place, "'%s' stands before any [section]", key);
    } else if (strlen(header) >= INIH_HEADER_LIMIT) {
        ini_fail(&parse->reading->error, &place, "the section's header is longer than %d bytes",
                 INIH_HEADER_LIMIT - 1);
    } else {
        place.key = g_strdup(key);
        place.value = unquoted(value);
        parse->last = g_memdup2(&place, sizeof place);
        g_ptr_array_add(section_for_header(parse->reading->file, header)->entries, parse->last);
    }
    return 1;
}

static bool read_file(Reading *reading, const char *path) {
    g_autofree char *text = text_file_read(path, SIZE_LIMIT, &reading->error);
    if (!text)
        return false;
    Parse parse = {.reading = reading, .path = g_intern_string(path), .rest = text};
    int bad_line = ini_parse_stream(next_line, &parse, take_value, &parse);
    if (bad_line) {
        /* inih reads on past a bad line, so any other error is a later one, and may be its effect.
         */
        g_clear_error(&reading->error);
        fail(&reading->error, "%s:%d: expected '[section]' or 'key = value'", path, bad_line);
    }
    return !reading->error;
}

bool ini_file_read(IniFile *file, const char *path, const char *library, GError **error) {
    ini_allow_inline_comments = false; /* `;` is common in regular expressions */
    ini_max_line = LINE_LIMIT + 3;
    Reading reading = {.file = file, .library = library};
    if (read_file(&reading, path))
        return true;
    g_propagate_error(error, reading.error);
    return false;
}

static bool check_keys(const IniSection *section, const IniSchema *schema, GError **error) {
    g_auto(GStrv) required = split_words(schema->required);
    for (size_t i = 0; schema->optional && i < section->entries->len; i++) {
        const IniEntry *entry = section->entries->pdata[i];
        if (!words_include(schema->required, entry->key) &&
            !words_include(schema->optional, entry->key))
            return ini_fail(error, entry, "unknown key '%s' in [%s]. Its keys are: %s %s",
                            entry->key, section->kind, schema->required, schema->optional);
    }
    for (char **key = required; *key; key++)
        if (!ini_entry(section, *key))
            return ini_fail(error, section->entries->pdata[0], "[%s%s%s] needs the key '%s'",
                            section->kind, *section->name ? " " : "", section->name, *key);
    return true;
}

bool ini_file_check(const IniFile *file, const IniSchema *schemas, GError **error) {
    for (size_t i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        g_autoptr(GString) kinds = g_string_new(NULL);
        const IniSchema *schema = schemas;
        for (; schema->kind && !g_str_equal(schema->kind, section->kind); schema++)
            g_string_append_printf(kinds, " %s", schema->kind);
        if (!schema->kind)
            return ini_fail(error, section->entries->pdata[0],
                            "unknown section [%s]. The sections are:%s", section->kind, kinds->str);
        if (!check_keys(section, schema, error))
            return false;
    }
    return true;
}
