#include "isa/rule.h"

#include "base/words.h"
#include "isa/encoding_file.h"

#include <string.h>

static const char own_keys[] = "why example text hex prefixes opcode context unless";

/* One part of `prefixes`, such as `66 | last rex.w` or `no lock`. */
typedef struct {
    ByteSet anywhere;
    ByteSet last;
    bool is_negated;
} PrefixTest;

/* As in `EVEX.U = 0`. */
typedef struct {
    const char *field;
    Bytes values; /* bit n: it may have the value n */
} FieldTest;

/* Moves past a word and its blanks, if the text starts with it. */
static bool take_word(char **text, const char *word) {
    if (!g_str_has_prefix(*text, word) || !g_ascii_isspace((*text)[strlen(word)]))
        return false;
    *text = g_strchug(*text + strlen(word));
    return true;
}

/* `name` is that of a class, or a byte. */
static bool add_prefixes(ByteSet *set, const IniFile *file, const char *name) {
    const IniSection *class = ini_section(file, "prefix", name);
    Bytes members = {0};
    load_bytes(class, "bytes", &members, NULL);
    for (size_t i = 0; i < members.size; i++)
        set->has[members.at[i]] = true;
    return class || byte_set_add(set, name);
}

static bool load_prefix_tests(IsaRule *rule, const IniFile *file, const IniEntry *entry,
                              GError **error) {
    g_auto(GStrv) parts = g_strsplit(entry->value, ",", -1);
    for (size_t i = 0; parts[i]; i++) {
        char *part = g_strstrip(parts[i]);
        PrefixTest test = {.is_negated = take_word(&part, "no")};
        for (char *name; (name = strsep(&part, "|"));) {
            g_strstrip(name);
            ByteSet *set = take_word(&name, "last") ? &test.last : &test.anywhere;
            if (!add_prefixes(set, file, name))
                return ini_fail(error, entry, "'%s' is neither a byte nor a [prefix NAME]", name);
        }
        g_array_append_val(rule->prefix_tests, test);
    }
    return true;
}

static bool load_field_test(IsaRule *rule, const Encoding *encoding, const IniEntry *entry,
                            GError **error) {
    const NamedField *field = NULL;
    for (size_t i = 0; !field && i < encoding->layouts->len; i++)
        field = layout_field(&g_array_index(encoding->layouts, FieldLayout, i), entry->key);
    if (!field)
        return ini_fail(error, entry,
                        "unknown key '%s' in a rule. Its keys are: %s, and the names in [fields]",
                        entry->key, own_keys);
    FieldTest test = {entry->key};
    unsigned most = field->width < 8 ? (1U << field->width) - 1 : UINT8_MAX;
    bool loaded = load_number_set(entry, "value", 0, most, &test.values, error);
    g_array_append_val(rule->field_tests, test);
    return loaded;
}

/* A file that includes a rule and gives it a `hex` says anew which bytes are meant. */
static bool is_overridden(const IniSection *section, size_t index) {
    const IniEntry *entry = section->entries->pdata[index];
    for (size_t i = index + 1; i < section->entries->len; i++) {
        const IniEntry *later = section->entries->pdata[i];
        if (g_str_equal(later->key, entry->key) ||
            (g_str_equal(later->key, "hex") && later->path != entry->path))
            return true;
    }
    return false;
}

bool rule_reads_only_text(const IsaRule *rule) {
    return !rule->hex && !rule->opcode && !rule->prefix_tests->len && !rule->field_tests->len;
}

static bool load_tests(IsaRule *rule, const IniFile *file, const Encoding *encoding,
                       const IniSection *section, GError **error) {
    bool loaded = pattern_from_key(section, "text", &rule->text, error) &&
                  pattern_from_key(section, "hex", &rule->hex, error) &&
                  opcode_set_from_key(section, "context", &rule->context, error) &&
                  load_bytes(section, "example", &rule->example, error);
    for (size_t i = 0; loaded && i < section->entries->len; i++) {
        const IniEntry *entry = section->entries->pdata[i];
        if (is_overridden(section, i))
            continue;
        if (g_str_equal(entry->key, "opcode"))
            loaded = opcode_set_from_key(section, "opcode", &rule->opcode, error);
        else if (g_str_equal(entry->key, "prefixes"))
            loaded = load_prefix_tests(rule, file, entry, error);
        else if (!words_include(own_keys, entry->key))
            loaded = load_field_test(rule, encoding, entry, error);
    }
    if (loaded && !rule->text && rule_reads_only_text(rule))
        return ini_fail(error, section->entries->pdata[0],
                        "[%s %s] needs the key 'text' or 'hex', 'opcode', 'prefixes' or a field",
                        section->kind, section->name);
    return loaded;
}

static void rule_clear(void *data) {
    IsaRule *rule = data;
    pattern_free(rule->text);
    pattern_free(rule->hex);
    opcode_set_free(rule->opcode);
    opcode_set_free(rule->context);
    g_array_unref(rule->prefix_tests);
    g_array_unref(rule->field_tests);
}

GArray *isa_rules_load(const IniFile *file, const Encoding *encoding, GError **error) {
    static const char *const kinds[] = {
        [RULE_INVALID] = "invalid",   [RULE_AMBIGUOUS] = "ambiguous", [RULE_VARIANT] = "variant",
        [RULE_FALLBACK] = "fallback", [RULE_EXTENSION] = "extension", [RULE_WRONG] = "wrong",
        [RULE_VALID] = "valid"};
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(IsaRule));
    g_array_set_clear_func(rules, rule_clear);
    for (size_t i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
            if (!g_str_equal(section->kind, kinds[kind]))
                continue;
            IsaRule rule = {(IsaRuleKind)kind,
                            section->name,
                            ini_value(section, "why"),
                            .yields = kind == RULE_AMBIGUOUS &&
                                      !g_strcmp0(ini_value(section, "unless"), "round-trip"),
                            .prefix_tests = g_array_new(FALSE, FALSE, sizeof(PrefixTest)),
                            .field_tests = g_array_new(FALSE, FALSE, sizeof(FieldTest))};
            bool loaded = load_tests(&rule, file, encoding, section, error);
            g_array_append_val(rules, rule);
            if (!loaded)
                return NULL;
        }
    }
    return g_steal_pointer(&rules);
}

static bool prefixes_fit(const IsaRule *rule, const Bytes *instruction, unsigned count) {
    for (size_t i = 0; i < rule->prefix_tests->len; i++) {
        const PrefixTest *test = &g_array_index(rule->prefix_tests, PrefixTest, i);
        bool is_there = count && test->last.has[instruction->at[count - 1]];
        for (unsigned place = 0; place < count; place++)
            is_there |= test->anywhere.has[instruction->at[place]];
        if (is_there == test->is_negated)
            return false;
    }
    return true;
}

static bool fields_fit(const IsaRule *rule, const Encoding *encoding, const Bytes *instruction) {
    for (size_t i = 0; i < rule->field_tests->len; i++) {
        const FieldTest *test = &g_array_index(rule->field_tests, FieldTest, i);
        uint64_t value = 0;
        if (!encoding_field_value(encoding, instruction, test->field, &value) ||
            value > UINT8_MAX || !bytes_bit(&test->values, (unsigned)value))
            return false;
    }
    return true;
}

static bool text_fits(const IsaRule *rule, const char *text, const Sketch *sketch) {
    return !rule->text || (prefilter_passes(pattern_prefilter(rule->text), sketch) &&
                           pattern_matches(rule->text, text));
}

const IsaRule *isa_rules_find(const GArray *rules, const Encoding *encoding, const char *text,
                              const Bytes *instruction, const Bytes *context) {
    unsigned prefixes = encoding_prefix_count(encoding, instruction);
    Hex hex = bytes_hex(instruction);
    Sketch sketch;
    sketch_text(text, strlen(text), &sketch);
    for (size_t i = 0; i < rules->len; i++) {
        const IsaRule *rule = &g_array_index(rules, IsaRule, i);
        if ((!rule->opcode || opcode_set_has(rule->opcode, instruction, prefixes)) &&
            (!rule->context || opcode_set_has(rule->context, context, 0)) &&
            prefixes_fit(rule, instruction, prefixes) && fields_fit(rule, encoding, instruction) &&
            text_fits(rule, text, &sketch) && (!rule->hex || pattern_matches(rule->hex, hex.text)))
            return rule;
    }
    return NULL;
}
