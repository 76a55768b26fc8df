#include "text/dialect.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "isa/dialect_folders.h"
#include "text/plain.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const IniSection *section;
    Pattern *match;
    const char *with;
    /* How \= and \+ compute: times `scale`, plus `add`, less the part of the instruction's address
     * that `origin_mask` keeps, then cut to `bits` with a sign. */
    int64_t scale;
    int64_t add;
    bool adds_length;
    uint64_t origin_mask;
    int64_t bits;
} Rule;

struct Dialect {
    GPtrArray *files;
    GArray *rules;
    bool has_offsets; /* its decoder is always asked at address 0 */
};

static const IniSchema schemas[] = {
    {"rule", "match with test", "only scale add bits target align"},
    {NULL, NULL, NULL},
};

static bool load_integer(const IniSection *section, const char *key, int64_t least, int64_t most,
                         int64_t *value, GError **error) {
    const IniEntry *entry = ini_entry(section, key);
    return !entry || g_ascii_string_to_signed(entry->value, 10, least, most, value, NULL) ||
           ini_fail(error, entry, "'%s' is not a whole number from %ld to %ld", entry->value,
                    (long)least, (long)most);
}

/* The group that the escape at `escape` names, and how long the escape is. */
static unsigned escaped_group(const char *escape, size_t *size) {
    *size = escape[1] == '=' || escape[1] == '+' ? 3 : 2;
    return (unsigned)g_ascii_digit_value(escape[*size - 1]);
}

/* \< and \> stand for whichever of groups 1 and 2 sorts first and last. */
static bool is_sorting(const char *escape) {
    return escape[1] == '<' || escape[1] == '>';
}

static unsigned sorted_group(const char *escape, const char *text, const Match *match) {
    size_t sizes[] = {match->end[1] - match->start[1], match->end[2] - match->start[2]};
    int order = memcmp(text + match->start[1], text + match->start[2], MIN(sizes[0], sizes[1]));
    bool in_order = order ? order < 0 : sizes[0] <= sizes[1];
    return in_order == (escape[1] == '<') ? 1 : 2;
}

static bool check_replacement(const Rule *rule, GError **error) {
    size_t size = 0;
    for (const char *next = rule->with; (next = strchr(next, '\\')); next += size)
        if (escaped_group(next, &size) > pattern_group_count(rule->match) &&
            !(is_sorting(next) && pattern_group_count(rule->match) >= 2))
            return ini_fail(error, ini_entry(rule->section, "with"),
                            "a backslash must name a group of 'match', as in \\1, \\=1 or \\+1");
    return true;
}

static bool has_word(const IniSection *section, const char *key, const char *word) {
    return g_strcmp0(ini_value(section, key), word) == 0;
}

static bool load_target(Rule *rule, GError **error) {
    const IniEntry *target = ini_entry(rule->section, "target");
    const IniEntry *align = ini_entry(rule->section, "align");
    int64_t alignment = 1;
    if (target && !g_str_equal(target->value, "absolute"))
        return ini_fail(error, target, "target is 'absolute', not '%s'", target->value);
    if (!load_integer(rule->section, "align", 1, G_MAXINT32, &alignment, error))
        return false;
    if (align && (!target || alignment & (alignment - 1)))
        return ini_fail(error, align, "align takes a power of two, and needs 'target = absolute'");
    rule->origin_mask = target ? (uint64_t)-alignment : 0;
    return true;
}

static bool load_rule(Dialect *dialect, const Isa *isa, const IniSection *section, GError **error) {
    const char *only = ini_value(section, "only");
    if (only && *only && !words_include(only, isa->name))
        return true;
    Rule rule = {.section = section, .with = ini_value(section, "with"), .scale = 1, .bits = 64};
    rule.adds_length = has_word(section, "add", "length");
    bool is_address = has_word(section, "bits", "address");
    if (is_address || ini_entry(section, "target"))
        rule.bits = isa->encoding.address_bits ? isa->encoding.address_bits : 32;
    bool loaded = pattern_from_key(section, "match", &rule.match, error) &&
                  check_replacement(&rule, error) && load_target(&rule, error) &&
                  load_integer(section, "scale", G_MININT32, G_MAXINT32, &rule.scale, error) &&
                  (is_address || load_integer(section, "bits", 1, 64, &rule.bits, error)) &&
                  (rule.adds_length ||
                   load_integer(section, "add", -G_MAXINT64, G_MAXINT64, &rule.add, error));
    rule.origin_mask = dialect->has_offsets ? 0 : rule.origin_mask;
    g_array_append_val(dialect->rules, rule);
    return loaded;
}

static bool load_file(Dialect *dialect, const Isa *isa, const char *folder, const char *name,
                      GError **error) {
    g_autofree char *path = g_strdup_printf("%s/%s.ini", folder, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    IniFile *file = ini_file_new();
    g_ptr_array_add(dialect->files, file);
    bool loaded = ini_file_read(file, path, NULL, error) && ini_file_check(file, schemas, error);
    for (size_t i = 0; loaded && i < file->sections->len; i++)
        loaded = load_rule(dialect, isa, file->sections->pdata[i], error);
    return loaded;
}

static void rule_clear(void *data) {
    pattern_free(((Rule *)data)->match);
}

Dialect *dialect_load(const Isa *isa, const char *const *names, GError **error) {
    g_autoptr(Dialect) dialect = g_new(Dialect, 1);
    dialect->files = g_ptr_array_new_with_free_func((GDestroyNotify)ini_file_free);
    dialect->rules = g_array_new(FALSE, FALSE, sizeof(Rule));
    g_array_set_clear_func(dialect->rules, rule_clear);
    dialect->has_offsets =
        *names && has_word(ini_section(isa->file, "decoder", *names), "targets", "offsets");
    g_autoptr(GPtrArray) folders = dialect_folders(isa, error);
    if (!folders)
        return NULL;
    for (; *names; names++)
        for (size_t i = 0; i < folders->len; i++)
            if (!load_file(dialect, isa, folders->pdata[i], *names, error))
                return NULL;
    return g_steal_pointer(&dialect);
}

Dialect *dialect_require(const Isa *isa, const char *name) {
    g_autoptr(GError) error = NULL;
    Dialect *dialect = dialect_load(isa, (const char *[]){name, NULL}, &error);
    die_on(error);
    return dialect;
}

static void add_to_checksum(GChecksum *checksum, const IniFile *file) {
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

char *dialect_checksum(const Isa *isa) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    add_to_checksum(checksum, isa->file);
    g_autoptr(GPtrArray) folders = dialect_folders(isa, NULL);
    for (size_t f = 0; folders && f < folders->len; f++) {
        const char *found = folders->pdata[f];
        g_autoptr(GPtrArray) names = folder_names(found, ".ini");
        for (size_t i = 0; i < names->len; i++) {
            g_autofree char *path = g_strdup_printf("%s/%s.ini", found, (char *)names->pdata[i]);
            g_autoptr(IniFile) file = ini_file_new();
            if (ini_file_read(file, path, NULL, NULL))
                add_to_checksum(checksum, file);
        }
    }
    return g_strndup(g_checksum_get_string(checksum), 12);
}

void dialect_free(Dialect *dialect) {
    g_array_unref(dialect->rules);
    g_ptr_array_unref(dialect->files);
    g_free(dialect);
}

bool dialect_subtracts_addresses(const Dialect *dialect) {
    for (size_t i = 0; i < dialect->rules->len; i++)
        if (g_array_index(dialect->rules, Rule, i).origin_mask)
            return true;
    return false;
}

/* Where a text's instruction lies. */
typedef struct {
    unsigned length;
    uint64_t address;
} Extent;

static int64_t computed(const Rule *rule, uint64_t value, Extent extent) {
    value *= (uint64_t)rule->scale;
    value += rule->adds_length ? extent.length : (uint64_t)rule->add;
    value -= extent.address & rule->origin_mask;
    unsigned spare = 64 - (unsigned)rule->bits;
    return (int64_t)(value << spare) >> spare;
}

static void append_replacement(const Rule *rule, const char *text, const Match *match,
                               Extent extent, GString *result) {
    for (const char *next = rule->with; *next;) {
        if (*next != '\\') {
            g_string_append_c(result, *next++);
            continue;
        }
        size_t escape_size = 0;
        unsigned group = escaped_group(next, &escape_size);
        if (is_sorting(next))
            group = sorted_group(next, text, match);
        Span piece = {text + match->start[group], match->end[group] - match->start[group]};
        uint64_t value = 0;
        if (escape_size == 3 && field_number(piece, &value))
            append_decimal(result, computed(rule, value, extent), next[1] == '+');
        else
            g_string_append_len(result, piece.start, (gssize)piece.size);
        next += escape_size;
    }
}

/* Returns whether the rule matched. */
static bool apply_rule(const Rule *rule, GString *text, Extent extent) {
    Match match;
    size_t size = text->len;
    if (size >= TEXT_CAPACITY || !pattern_find(rule->match, text->str, size, 0, &match))
        return false;
    char old[TEXT_CAPACITY + 32]; /* the matcher reads whole vectors */
    memcpy(old, text->str, size + 1);
    g_string_truncate(text, 0);
    size_t copied = 0;
    size_t from = 0;
    do {
        g_string_append_len(text, old + copied, (gssize)(match.start[0] - copied));
        append_replacement(rule, old, &match, extent, text);
        copied = match.end[0];
        from = copied + (match.start[0] == match.end[0]);
    } while (from < size && pattern_find(rule->match, old, size, from, &match));
    g_string_append(text, old + copied);
    return true;
}

void dialect_respell(const Dialect *dialect, GString *text, unsigned length, uint64_t address) {
    Sketch sketch;
    bool is_sketched = false;
    for (size_t i = 0; i < dialect->rules->len; i++) {
        const Rule *rule = &g_array_index(dialect->rules, Rule, i);
        if (!is_sketched)
            sketch_text(text->str, text->len, &sketch);
        is_sketched = !prefilter_passes(pattern_prefilter(rule->match), &sketch) ||
                      !apply_rule(rule, text, (Extent){length, address});
    }
}

/* A test reads `BEFORE => AFTER`, perhaps after `[LENGTH]` or `[LENGTH@ADDRESS]`. */
static bool run_test(const Rule *rule, const Isa *isa, const IniEntry *test, GError **error) {
    g_auto(GStrv) sides = g_strsplit(test->value, " => ", 2);
    if (g_strv_length(sides) != 2)
        return ini_fail(error, test, "a test reads 'BEFORE => AFTER'");
    char *before = sides[0];
    Extent extent = {isa->encoding.min_length};
    if (*before == '[') {
        extent.length = (unsigned)strtoul(before + 1, &before, 10);
        extent.address = *before == '@' ? strtoull(before + 1, &before, 0) : 0;
        before += strspn(before, "] ");
    }
    g_autoptr(GString) text = g_string_new(NULL);
    text_make_plain(isa, before, text);
    apply_rule(rule, text, extent);
    return g_str_equal(text->str, sides[1]) ||
           ini_fail(error, test, "the rule '%s' gives '%s', not '%s'", rule->section->name,
                    text->str, sides[1]);
}

bool dialect_self_test(const Dialect *dialect, const Isa *isa, size_t *count, GError **error) {
    for (size_t i = 0; i < dialect->rules->len; i++) {
        const Rule *rule = &g_array_index(dialect->rules, Rule, i);
        for (size_t j = 0; j < rule->section->entries->len; j++) {
            const IniEntry *entry = rule->section->entries->pdata[j];
            if (!g_str_equal(entry->key, "test"))
                continue;
            if (!run_test(rule, isa, entry, error))
                return false;
            ++*count;
        }
    }
    return true;
}
