#include "text/dialect_rule.h"

#include "text/plain.h"

#include <stdlib.h>
#include <string.h>

static bool load_integer(const IniSection *section, const char *key, int64_t least, int64_t most,
                         int64_t *value, GError **error) {
    const IniEntry *entry = ini_entry(section, key);
    return !entry || g_ascii_string_to_signed(entry->value, 10, least, most, value, NULL) ||
           ini_fail(error, entry, "'%s' is not a whole number from %ld to %ld", entry->value,
                    (long)least, (long)most);
}

/* The group that the escape at `escape` names, and how long the escape is. */
static unsigned escaped_group(const char *escape, size_t *size) {
    *size = escape[1] == '=' || escape[1] == '+' || escape[1] == '^' ? 3 : 2;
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

static bool check_replacement(const DialectRule *rule, GError **error) {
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

static bool load_target(DialectRule *rule, GError **error) {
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

bool dialect_rule_load(const Isa *isa, const IniSection *section, DialectRule *rule,
                       GError **error) {
    *rule = (DialectRule){section, .with = ini_value(section, "with"), .scale = 1, .bits = 64};
    rule->adds_length = has_word(section, "add", "length");
    bool is_address = has_word(section, "bits", "address");
    if (is_address || ini_entry(section, "target"))
        rule->bits = isa_address_bits(isa);
    return pattern_from_key(section, "match", &rule->match, error) &&
           check_replacement(rule, error) && load_target(rule, error) &&
           load_integer(section, "scale", G_MININT32, G_MAXINT32, &rule->scale, error) &&
           (is_address || load_integer(section, "bits", 1, 64, &rule->bits, error)) &&
           (rule->adds_length ||
            load_integer(section, "add", -G_MAXINT64, G_MAXINT64, &rule->add, error));
}

void dialect_rule_count_from(DialectRule *rule, const Origin *origin) {
    if (!rule->origin_mask)
        return;
    rule->origin_mask = 0;
    rule->adds_length |= origin->is_end;
    rule->add += origin->offset;
}

static int64_t computed(const DialectRule *rule, uint64_t value, const Site *site) {
    value *= (uint64_t)rule->scale;
    value += rule->adds_length ? site->length : (uint64_t)rule->add;
    value -= site->address & rule->origin_mask;
    return with_sign_at(value, (unsigned)rule->bits);
}

static void append_replacement(const DialectRule *rule, const char *text, const Match *match,
                               const Site *site, GString *result) {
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
        if (next[1] == '^')
            for (size_t i = 0; i < piece.size; i++)
                g_string_append_c(result, g_ascii_toupper(piece.start[i]));
        else if (escape_size == 3 && field_number(piece, &value))
            append_decimal(result, computed(rule, value, site), next[1] == '+');
        else
            g_string_append_len(result, piece.start, (gssize)piece.size);
        next += escape_size;
    }
}

bool dialect_rule_apply(const DialectRule *rule, GString *text, const Site *site) {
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
        append_replacement(rule, old, &match, site, text);
        copied = match.end[0];
        from = copied + (match.start[0] == match.end[0]);
    } while (from < size && pattern_find(rule->match, old, size, from, &match));
    g_string_append(text, old + copied);
    return true;
}

/* A test reads `BEFORE => AFTER`, perhaps after `[LENGTH]` or `[LENGTH@ADDRESS]`. */
static bool run_test(const DialectRule *rule, const Isa *isa, const IniEntry *test,
                     GError **error) {
    g_auto(GStrv) sides = g_strsplit(test->value, " => ", 2);
    if (g_strv_length(sides) != 2)
        return ini_fail(error, test, "a test reads 'BEFORE => AFTER'");
    char *before = sides[0];
    Site site = {isa->encoding.min_length};
    if (*before == '[') {
        site.length = (unsigned)strtoul(before + 1, &before, 10);
        site.address = *before == '@' ? strtoull(before + 1, &before, 0) : 0;
        before += strspn(before, "] ");
    }
    g_autoptr(GString) text = g_string_new(NULL);
    text_make_plain(isa, before, text);
    dialect_rule_apply(rule, text, &site);
    return g_str_equal(text->str, sides[1]) ||
           ini_fail(error, test, "the rule '%s' gives '%s', not '%s'", rule->section->name,
                    text->str, sides[1]);
}

bool dialect_rule_test(const DialectRule *rule, const Isa *isa, size_t *count, GError **error) {
    for (size_t i = 0; i < rule->section->entries->len; i++) {
        const IniEntry *entry = rule->section->entries->pdata[i];
        if (!g_str_equal(entry->key, "test"))
            continue;
        if (!run_test(rule, isa, entry, error))
            return false;
        ++*count;
    }
    return true;
}
