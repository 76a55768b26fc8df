#include "isa/units.h"

#include "isa/names.h"

#include <string.h>

enum { LONGEST_NAME = 63 };

static void define(Units *units, const char *name, UnitSet set) {
    g_hash_table_insert(units->by_name, (void *)g_intern_string(name), g_memdup2(&set, sizeof set));
}

static bool load_units(Units *units, const IniEntry *entry, GError **error) {
    g_autoptr(GPtrArray) names = names_expand(entry, entry->value, error);
    for (size_t i = 0; names && i < names->len; i++) {
        if (units->count == MAX_UNITS)
            return ini_fail(error, entry, "there are more than %d units", MAX_UNITS);
        units->names[units->count] = g_intern_string(names->pdata[i]);
        units->kinds[units->count] = g_intern_string(entry->key);
        define(units, names->pdata[i], only_unit(units->count++));
    }
    return names;
}

/* The longer side is shared out evenly: `d{0-15} = s{0-31}`, and `cr{0-7} = cr`. */
static bool load_aliases(Units *units, const IniEntry *entry, GError **error) {
    g_autoptr(GPtrArray) names = names_expand(entry, entry->key, error);
    g_autoptr(GPtrArray) parts = names ? names_expand(entry, entry->value, error) : NULL;
    if (!parts)
        return false;
    size_t most = MAX(names->len, parts->len);
    if (!names->len || !parts->len || most % MIN(names->len, parts->len))
        return ini_fail(error, entry, "%u names cannot share %u registers evenly", names->len,
                        parts->len);
    UnitSet set = {{0}};
    for (size_t i = 0; i < most; i++) {
        const char *part = parts->pdata[i * parts->len / most];
        const UnitSet *known = g_hash_table_lookup(units->by_name, part);
        if (!known)
            return ini_fail(error, entry, "'%s' is no unit and no earlier alias", part);
        set = i % (most / names->len) ? units_or(set, *known) : *known;
        define(units, names->pdata[i * names->len / most], set);
    }
    return true;
}

Units *units_load(const IniFile *file, GError **error) {
    g_autoptr(Units) units = g_new0(Units, 1);
    units->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    const IniSection *section = ini_section(file, "units", "");
    for (size_t i = 0; section && i < section->entries->len; i++) {
        const IniEntry *entry = section->entries->pdata[i];
        if (entry == ini_entry(section, entry->key) && !load_units(units, entry, error))
            return NULL;
    }
    section = ini_section(file, "aliases", "");
    for (size_t i = 0; section && i < section->entries->len; i++)
        if (!load_aliases(units, section->entries->pdata[i], error))
            return NULL;
    return g_steal_pointer(&units);
}

void units_free(Units *units) {
    g_hash_table_unref(units->by_name);
    g_free(units);
}

UnitSet units_named(const Units *units, const char *name, size_t size) {
    char word[LONGEST_NAME + 1];
    size = MIN(size, LONGEST_NAME);
    memcpy(word, name, size);
    word[size] = '\0';
    const UnitSet *known = g_hash_table_lookup(units->by_name, word);
    UnitSet set = known ? *known : (UnitSet){{0}};
    for (char *rest = known || !strchr(word, '_') ? NULL : word; rest;) {
        const UnitSet *piece = g_hash_table_lookup(units->by_name, strsep(&rest, "_"));
        set = piece ? units_or(set, *piece) : set;
    }
    return set;
}
