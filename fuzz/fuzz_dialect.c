/* A dialect's file, and its rules at work on their own tests. */
#include "target.h"

#include "text/dialect.h"

static Isa *isa;

void target_prepare(void) {
    static const char description[] = "include = ppc64.ini\n[isa]\ndialect = .\n";
    g_autofree char *path =
        target_file("ppc64-with-own-rules.ini", description, sizeof description - 1);
    isa = target_isa(path, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (target_reaches_out(data, size))
        return 0;
    g_free(target_file("rules.ini", data, size));
    g_autoptr(GError) error = NULL;
    g_autoptr(Dialect) dialect = dialect_load(isa, (const char *[]){"rules", NULL}, &error);
    target_check_outcome(dialect, error);
    if (dialect) {
        g_autoptr(GString) text = g_string_new("lwz r3,-8(r1)");
        dialect_respell(dialect, text, 4, 0);
        size_t count = 0;
        bool passed = dialect_self_test(dialect, isa, &count, &error);
        target_check_outcome(passed, error);
    }
    return 0;
}
