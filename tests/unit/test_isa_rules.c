#include "base/random.h"
#include "base/scratch.h"
#include "isa/isa.h"
#include "unit.h"

#include <string.h>

/* A user's file: x86-64 with more lines. */
static Isa *load_with(const char *lines, GError **error) {
    g_autofree char *text = g_strdup_printf("include = x86_64.ini\n%s\n", lines);
    Scratch scratch = scratch_open();
    scratch_write(&scratch, text, strlen(text));
    Isa *isa = isa_load(scratch.path, NULL, error);
    scratch_close(&scratch);
    return isa;
}

static Isa *load_rule(const char *keys, GError **error) {
    g_autofree char *lines = g_strdup_printf("[invalid mine]\nwhy = w\nexample = 90\n%s", keys);
    return load_with(lines, error);
}

static bool falls_under(const Isa *isa, const char *text, const char *hex, const char *name) {
    Bytes bytes = from_hex(hex);
    const IsaRule *rule = isa_rule_for(isa, text, &bytes);
    return rule && g_str_equal(rule->name, name);
}

TEST(a_rule_picks_instructions_by_its_keys) {
    static const char *const rows[][3] = {
        {"opcode = 0f a2", "0fa2 66480fa2 0fa200", "0f a2 000fa2"},
        {"opcode = 5x | b0-b2,b7 FF", "50 265f b1ff b7ff", "60 b3ff b1fe b1"},
        {"opcode = 8b xx001xxx", "8b08 8bcf", "8b10 8b00"},
        {"prefixes = 66", "6690 662690 266690", "90 66 b066"},
        {"prefixes = f2 or f3 | 67", "f290 f390 6790", "6690"},
        {"prefixes = 66, no segment | lock", "6690 646690", "90 662690 f06690"},
        {"prefixes = last rex.w", "4890 664f90", "486690 4090"},
        {"VEX.pp = 1-2\nVEX.L = 0", "c5f958c0 26c4e17a58c0", "c5f858c0 c5fd58c0 c4e1 90"},
        {"hex = ^..90$\ntext = ^name", "6690", "90"},
        {"opcode = 90\nopcode = 91", "91", "90"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Isa) isa = load_rule(rows[i][0], &error);
        assert_no_error(error);
        for (size_t column = 1; column <= 2; column++) {
            g_auto(GStrv) inputs = g_strsplit(rows[i][column], " ", -1);
            for (char **hex = inputs; *hex; hex++)
                if (falls_under(isa, "name", *hex, "mine") != (column == 1))
                    fail_msg("'%s' is wrong about %s", rows[i][0], *hex);
        }
    }
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const rows[][2] = {
        {"opcode = 0fa2", ":5: '0fa2' is not one byte"},
        {"opcode = 0000002x", "'0000002x' is not one byte"},
        {"opcode = e3-e0", "'e3-e0' is not one byte"},
        {"opcode = 7x-8x", "'7x-8x' is not one byte"},
        {"opcode = c4,", "'c4,' is not one byte"},
        {"opcode = 90 |", "a choice of 'opcode' has no bytes"},
        {"opcode =", "'opcode' has no value"},
        {"prefixes =", "'prefixes' has no value"},
        {"prefixes = 66 | rax", ":5: 'rax' is neither a byte nor"},
        {"prefixes = 66,", "'' is neither a byte nor"},
        {"VEX.L = 2", ":5: '2' is not a value from 0 to 1"},
        {"txet = a", ":5: unknown key 'txet'"},
        {"", ":3: [invalid mine] needs the key"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load_rule(rows[i][0], &error));
        assert_error_says(error, rows[i][1]);
    }
}

TEST(hex_replaces_what_an_included_rule_says_of_the_bytes) {
    g_autoptr(Isa) isa = load_with("[invalid move to cs]\nhex = ^8ed0$", NULL);
    assert_true(falls_under(isa, "mov", "8ed0", "move to cs"));
    assert_false(falls_under(isa, "mov", "8ec8", "move to cs"));
    assert_false(falls_under(isa, "add", "8ed0", "move to cs"));
}

TEST(a_rule_with_a_context_applies_only_there) {
    g_autoptr(Isa) isa = isa_load("thumb", NULL, NULL);
    Bytes branch = from_hex("cbd1");
    Bytes it = from_hex("08bf");
    Bytes add = from_hex("8818");
    assert_non_null(isa_rule_after(isa, "bne .-102", &branch, &it));
    assert_null(isa_rule_after(isa, "bne .-102", &branch, &add));
    assert_null(isa_rule_for(isa, "bne .-102", &branch));
    assert_null(isa_rule_after(isa, "addeq r0,r1,r2", &add, &it));
}

/* A rule's example with a few bits flipped, and more prefixes. None of those is lock or a REX that
 * is ignored: the old patterns were not consistent in skipping them, and missed 45678ecc. */
static Bytes draw_near(const Isa *isa, Bytes bytes, Random *random) {
    static const uint8_t prefixes[] = {0x66, 0x67, 0xf2, 0xf3, 0x26, 0x3e, 0x64};
    const Encoding *encoding = &isa->encoding;
    if (random_next(random) % 2)
        bytes = encoding_without_prefixes(encoding, bytes);
    unsigned start = encoding_prefix_count(encoding, &bytes);
    Bytes changed = bytes;
    for (uint64_t left = random_next(random) % 4; left > 0; left--)
        bytes_flip(&changed, 8UL * start + random_next(random) % (8UL * (bytes.size - start)));
    bool has_rex = encoding->prefix_bytes.size && changed.at[start] >> 4 == 4;
    if (has_rex || encoding_prefix_count(encoding, &changed) != start)
        changed = bytes;
    for (uint64_t left = random_next(random) % 3; encoding->prefix_bytes.size && left > 0; left--)
        changed = bytes_prepend(&changed, prefixes[random_next(random) % sizeof prefixes], 15);
    return changed;
}

/* Whether both files have the rule, and mean the same by it. */
static bool is_shared(const Isa *other, const IsaRule *rule) {
    static const char *const narrowed[] = {"size of a near branch", "MVEX", "reserved nop", NULL};
    bool is_there = !rule;
    for (size_t i = 0; rule && i < other->rules->len; i++)
        is_there |= g_str_equal(g_array_index(other->rules, IsaRule, i).name, rule->name);
    return is_there && !(rule && g_strv_contains(narrowed, rule->name));
}

static void compare_near(const Isa *old, const Isa *new, const char *example, size_t *applied) {
    static const char *const texts[] = {"nop", "mov a", "ud1 a", "bc 1", "vaddps %zmm1", "kmovw"};
    Random random = {0};
    for (size_t i = 0; i < 20000; i++) {
        Bytes bytes = draw_near(new, from_hex(example), &random);
        const char *text = texts[i % G_N_ELEMENTS(texts)];
        const IsaRule *before = isa_rule_for(old, text, &bytes);
        const IsaRule *after = isa_rule_for(new, text, &bytes);
        if (!is_shared(new, before) || !is_shared(old, after))
            continue;
        *applied += before != NULL;
        if (before ? !after || after->kind != before->kind : after != NULL)
            fail_msg("%s as '%s' fell under '%s', and now under '%s'", bytes_hex(&bytes).text, text,
                     before ? before->name : "none", after ? after->name : "none");
    }
}

TEST(the_first_releases_patterns_apply_as_the_shipped_rules_do) {
    static const char *const names[] = {"x86_64", "x86_32", "ppc64", "ppc64le"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf(TEST_DATA "/first-release/%s.ini", names[i]);
        g_autoptr(GError) error = NULL;
        g_autoptr(Isa) old = isa_load(path, NULL, &error);
        assert_no_error(error);
        g_autoptr(Isa) new = isa_load(names[i], NULL, NULL);
        size_t applied = 0;
        for (size_t s = 0; s < new->file->sections->len; s++)
            if (ini_value(new->file->sections->pdata[s], "example"))
                compare_near(old, new, ini_value(new->file->sections->pdata[s], "example"),
                             &applied);
        assert_true(applied > 100);
    }
}

TEST(an_example_for_a_rule_that_is_gone_is_passed_over) {
    g_autoptr(Isa) isa = load_with("[invalid long gone]\nexample = 90", NULL);
    assert_true(falls_under(isa, "mov", "8ec8", "move to cs"));
}

RUN_TESTS(cmocka_unit_test(an_example_for_a_rule_that_is_gone_is_passed_over),
          cmocka_unit_test(a_rule_picks_instructions_by_its_keys),
          cmocka_unit_test(a_rule_with_a_context_applies_only_there),
          cmocka_unit_test(a_mistake_is_named_with_its_line),
          cmocka_unit_test(hex_replaces_what_an_included_rule_says_of_the_bytes),
          cmocka_unit_test(the_first_releases_patterns_apply_as_the_shipped_rules_do))
