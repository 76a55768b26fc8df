#include "base/ini_file.h"

#include "base/error.h"
#include "base/text_file.h"
#include "base/words.h"

#include <string.h>

enum { SIZE_LIMIT = 1 << 20, LINE_LIMIT = 4000, INCLUDE_LIMIT = 32 };

typedef struct {
    IniFile *file;
    const char *library;
    int includes;
    GError *error;
} Reading;

/* Where the reading of one file stands. */
typedef struct {
    Reading *reading;
    IniEntry place;
    const char *header;
    IniEntry *last; /* which a line indented by more than `key_indent` continues */
    size_t key_indent;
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

/* An include is read in place, at most INCLUDE_LIMIT deep. */
// NOLINTBEGIN(misc-no-recursion)
static bool read_file(Reading *reading, const char *path);

static void include_file(Parse *parse, const char *name) {
    const IniEntry *place = &parse->place;
    Reading *reading = parse->reading;
    g_autofree char *folder = g_path_get_dirname(place->path);
    g_autofree char *beside = g_canonicalize_filename(folder, NULL);
    g_autofree char *path = g_canonicalize_filename(name, beside);
    /* A variant may have the name of the shipped file that it includes. */
    g_autofree char *itself = g_canonicalize_filename(place->path, NULL);
    g_autofree char *shipped =
        reading->library ? g_build_filename(reading->library, name, NULL) : NULL;
    if (shipped && g_file_test(shipped, G_FILE_TEST_EXISTS) &&
        (!g_file_test(path, G_FILE_TEST_EXISTS) || g_str_equal(path, itself))) {
        g_free(path);
        path = g_steal_pointer(&shipped);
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

static void take_value(Parse *parse, const char *key, const char *value) {
    if (g_str_equal(key, "include")) {
        include_file(parse, value);
    } else if (!*parse->header) {
        ini_fail(&parse->reading->error, &parse->place, "'%s' stands before any [section]", key);
    } else {
        IniEntry entry = {g_strdup(key), unquoted(value), parse->place.path, parse->place.line};
        parse->last = g_memdup2(&entry, sizeof entry);
        g_ptr_array_add(section_for_header(parse->reading->file, parse->header)->entries,
                        parse->last);
    }
}

static void continue_value(IniEntry *entry, const char *more) {
    g_autofree char *start = entry->value;
    const char *gap = !*start || g_str_has_suffix(start, "|") ? "" : " ";
    entry->value = g_strconcat(start, gap, more, NULL);
}

/* A comment takes a whole line, since # and ; are common in patterns. */
static void take_line(Parse *parse, char *line) {
    size_t indent = strspn(line, " \t");
    g_strstrip(line);
    if (!*line || strchr("#;", *line))
        return;
    if (parse->last && indent > parse->key_indent) {
        continue_value(parse->last, line);
        return;
    }
    parse->last = NULL;
    parse->key_indent = indent;
    bool is_header = *line == '[';
    char *rest = line;
    strsep(&rest, is_header ? "]" : "=:");
    if (!rest)
        ini_fail(&parse->reading->error, &parse->place, "expected '[section]' or 'key = value'");
    else if (is_header)
        parse->header = line + 1;
    else
        take_value(parse, g_strchomp(line), g_strchug(rest));
}

static bool read_file(Reading *reading, const char *path) {
    g_autofree char *text = text_file_read(path, SIZE_LIMIT, &reading->error);
    Parse parse = {reading, {.path = g_intern_string(path)}, .header = ""};
    for (char *rest = text, *line; !reading->error && (line = strsep(&rest, "\n"));) {
        parse.place.line++;
        if (strlen(line) > LINE_LIMIT)
            ini_fail(&reading->error, &parse.place, "the line is longer than the limit of %d bytes",
                     LINE_LIMIT);
        else
            take_line(&parse, line);
    }
    return !reading->error;
}
// NOLINTEND(misc-no-recursion)

bool ini_file_read(IniFile *file, const char *path, const char *library, GError **error) {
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

void ini_file_add_to_checksum(const IniFile *file, GChecksum *checksum) {
    for (size_t i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        for (size_t j = 0; j < section->entries->len; j++) {
            const IniEntry *entry = section->entries->pdata[j];
            g_autofree char *line =
                g_strjoin("\n", section->name, entry->key, entry->value, "", NULL);
            g_checksum_update(checksum, (const guchar *)line, -1);
        }
    }
}

void ini_warn(const IniEntry *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    warning("%s:%d: %s", entry->path, entry->line, problem);
}
