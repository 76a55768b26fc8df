/* Runs the tests that stand beside each rule in dialects/, under every architecture and syntax. */
#include "unit.h"

#include "base/words.h"
#include "text/dialect.h"

static size_t test_rules_of(const char *arch, const char *syntax) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Isa) isa = isa_load(arch, syntax, &error);
    size_t count = 0;
    g_auto(GStrv) folders = split_words(isa ? isa_value(isa, "dialect") : NULL);
    for (char **folder = folders; *folder && !error; folder++) {
        g_autofree char *path = data_path("dialects", *folder, NULL);
        g_autoptr(GPtrArray) names = folder_names(path, ".ini");
        g_ptr_array_add(names, NULL);
        g_autoptr(Dialect) dialect = dialect_load(isa, (const char *const *)names->pdata, &error);
        if (dialect)
            dialect_self_test(dialect, isa, &count, &error);
    }
    if (error)
        fail_msg("%s", error->message);
    return count;
}

TEST(every_rule_passes_its_own_tests) {
    g_autoptr(GPtrArray) names = isa_shipped_names();
    for (size_t i = 0; i < names->len; i++) {
        g_autoptr(Isa) isa = isa_load(names->pdata[i], NULL, NULL);
        assert_true(test_rules_of(names->pdata[i], NULL) > 0);
        g_auto(GStrv) syntaxes = split_words(isa_value(isa, "syntaxes"));
        for (char **syntax = syntaxes; *syntax; syntax++)
            assert_true(test_rules_of(names->pdata[i], *syntax) > 0);
    }
}

RUN_TESTS(cmocka_unit_test(every_rule_passes_its_own_tests))
