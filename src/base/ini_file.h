/* The syntax of all data files: INI, with every value's place kept for error messages.
 *
 * A section is `[kind]` or `[kind name]`. A more deeply indented line continues a value, after a
 * space unless the value ends in `|`. Double quotes around a value keep its outer spaces.
 * `include = FILE` reads another file at that point; a later value overrides an earlier one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *key;
    char *value;
    const char *path;
    int line;
} IniEntry;

typedef struct {
    char *kind;
    char *name; /* "" if it has none */
    GPtrArray *entries;
} IniSection;

typedef struct {
    GPtrArray *sections;
} IniFile;

/* What a kind of section may hold, as words between spaces. */
typedef struct {
    const char *kind;
    const char *required;
    const char *optional; /* NULL allows any key */
} IniSchema;

IniFile *ini_file_new(void);
void ini_file_free(IniFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IniFile, ini_file_free)

/* Adds a file's sections. An include is looked for beside it, then in `library` if given. */
bool ini_file_read(IniFile *file, const char *path, const char *library, GError **error);

/* Refuses unknown sections, unknown keys and missing keys. `schemas` ends with a NULL kind. */
bool ini_file_check(const IniFile *file, const IniSchema *schemas, GError **error);

/* All three take NULL, and return NULL for what is absent. */
const IniSection *ini_section(const IniFile *file, const char *kind, const char *name);
const IniEntry *ini_entry(const IniSection *section, const char *key);
const char *ini_value(const IniSection *section, const char *key);

bool ini_is_yes(const IniSection *section, const char *key);

/* Like fail(), with the entry's file and line in front. */
bool ini_fail(GError **error, const IniEntry *entry, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for warning(). */
void ini_warn(const IniEntry *entry, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Its sections, keys and values, without its comments. */
void ini_file_add_to_checksum(const IniFile *file, GChecksum *checksum);
