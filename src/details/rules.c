#include "details/rules.h"

#include "base/words.h"
#include "isa/names.h"

#include <string.h>

typedef struct {
    Pattern *pattern;
    const char *name;
    Conventions says;
} Rule;

struct DetailRules {
    Units *units;
    GArray *conventions; /* of Rule, as are the groups */
    GArray *groups;
    Pattern *flows[FLOWS];
    Pattern *write_back;
    Pattern *despite;
};

static void rule_clear(void *rule) {
    pattern_free(((Rule *)rule)->pattern);
}

static GArray *rule_array_new(void) {
    GArray *rules = g_array_new(FALSE, TRUE, sizeof(Rule));
    g_array_set_clear_func(rules, rule_clear);
    return rules;
}

static Rule *add_rule(GArray *rules, const IniSection *section, const char *key, GError **error) {
    Rule rule = {.name = key};
    if (!pattern_from_key(section, key, &rule.pattern, error))
        return NULL;
    g_array_append_val(rules, rule);
    return &g_array_index(rules, Rule, rules->len - 1);
}

/* An aspect, a register, or both, as in reads:sp. */
static bool ignore(const Units *units, const char *word, Conventions *says) {
    const char *colon = strchr(word, ':');
    const char *name = colon ? colon + 1 : word;
    UnitSet named = units_named(units, name, strlen(name));
    says->is_not_run |= g_str_equal(word, "execution");
    says->hides_effects |= g_str_equal(word, "excess");
    bool is_known = words_include("execution excess", word);
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        const char *own = aspect_name(aspect);
        bool is_meant =
            colon ? span_equal((Span){word, (size_t)(colon - word)}, (Span){own, strlen(own)})
                  : aspect <= ASPECT_WRITES;
        if (g_str_equal(word, own))
            memset(&says->ignored[aspect], UINT8_MAX, sizeof(UnitSet));
        else if (is_meant && has_units(named))
            says->ignored[aspect] = units_or(says->ignored[aspect], named);
        else
            continue;
        is_known = true;
    }
    return is_known;
}

static bool load_convention(DetailRules *rules, const IniSection *section, GError **error) {
    const IniEntry *entry = ini_entry(section, "ignores");
    Rule *rule = add_rule(rules->conventions, section, "text", error);
    g_autoptr(GPtrArray) words = rule ? names_expand(entry, entry->value, error) : NULL;
    for (size_t i = 0; words && i < words->len; i++)
        if (!ignore(rules->units, words->pdata[i], &rule->says))
            return ini_fail(
                error, entry,
                "'%s' is no aspect and no register of [units], nor 'excess' or 'execution'",
                (char *)words->pdata[i]);
    return words;
}

DetailRules *detail_rules_load(const Isa *isa, GError **error) {
    g_autoptr(DetailRules) rules = g_new0(DetailRules, 1);
    rules->conventions = rule_array_new();
    rules->groups = rule_array_new();
    rules->units = units_load(isa->file, error);
    const IniSection *details = ini_section(isa->file, "details", "");
    bool is_loaded = rules->units &&
                     pattern_from_key(details, "call", &rules->flows[FLOW_CALL], error) &&
                     pattern_from_key(details, "return", &rules->flows[FLOW_RETURN], error) &&
                     pattern_from_key(details, "despite", &rules->despite, error) &&
                     pattern_from_key(details, "write-back", &rules->write_back, error);
    for (size_t i = 0; is_loaded && i < isa->file->sections->len; i++) {
        const IniSection *section = isa->file->sections->pdata[i];
        is_loaded =
            !g_str_equal(section->kind, "convention") || load_convention(rules, section, error);
    }
    const IniSection *groups = ini_section(isa->file, "extension-groups", "");
    for (size_t i = 0; is_loaded && groups && i < groups->entries->len; i++)
        is_loaded =
            add_rule(rules->groups, groups, ((IniEntry *)groups->entries->pdata[i])->key, error);
    return is_loaded ? g_steal_pointer(&rules) : NULL;
}

void detail_rules_free(DetailRules *rules) {
    g_clear_pointer(&rules->units, units_free);
    g_array_unref(rules->conventions);
    g_array_unref(rules->groups);
    for (Flow flow = 0; flow < FLOWS; flow++)
        pattern_free(rules->flows[flow]);
    pattern_free(rules->write_back);
    pattern_free(rules->despite);
    g_free(rules);
}

const Units *detail_rules_units(const DetailRules *rules) {
    return rules->units;
}

void conventions_add(const DetailRules *rules, const char *text, Conventions *conventions) {
    for (size_t i = 0; i < rules->conventions->len; i++) {
        const Rule *rule = &g_array_index(rules->conventions, Rule, i);
        if (!pattern_matches(rule->pattern, text))
            continue;
        conventions->hides_effects |= rule->says.hides_effects;
        conventions->is_not_run |= rule->says.is_not_run;
        for (Aspect aspect = 0; aspect < ASPECTS; aspect++)
            conventions->ignored[aspect] =
                units_or(conventions->ignored[aspect], rule->says.ignored[aspect]);
    }
    for (Flow flow = 0; flow < FLOWS; flow++) {
        conventions->stated_flows |= rules->flows[flow] ? 1U << flow : 0;
        conventions->flows |= pattern_matches(rules->flows[flow], text) ? 1U << flow : 0;
    }
}

bool shows_write_back(const DetailRules *rules, const char *text) {
    return pattern_matches(rules->write_back, text);
}

bool is_dispute_of_notation(const DetailRules *rules, const char *name) {
    return name && pattern_matches(rules->despite, name);
}

const char *extension_group(const DetailRules *rules, const char *extension) {
    for (size_t i = 0; extension && i < rules->groups->len; i++) {
        const Rule *rule = &g_array_index(rules->groups, Rule, i);
        if (pattern_matches(rule->pattern, extension))
            return g_str_equal(rule->name, "base") ? NULL : rule->name;
    }
    return extension;
}
