#include "text/format.h"
#include "unit.h"

TEST(figure_5) {
    g_autoptr(Isa) isa = isa_load("x86_64", NULL, NULL);
    Format format;
    format_of(isa, "movb $0xdf, %ah", &format);
    assert_string_equal(format.text, "movb $IMM, %reg8");
}

TEST(only_values_are_abstracted) {
    static const struct {
        const char *arch;
        const char *one;
        const char *other;
        bool alike;
    } rows[] = {
        {"x86_64", "mov $0xdf,%ah", "MOV $-3,%r9b", true},
        {"x86_64", "lea 8(%rip),%rax # 0xf", "lea -8(%rip),%r15", true},
        {"x86_64", "lock cs incl (%rax)", "ds lock incl (%rbx)", true},
        {"x86_64", "mov $1,%ah", "mov $1,%ax", false},
        {"x86_64", "incl (%rax)", "lock incl (%rax)", false},
        {"x86_64", "sha1msg1 %xmm0,%xmm1", "sha1msg2 %xmm0,%xmm1", false},
        {"aarch64", "fmov d0, #1.5e+01", "fmov d31, #-2.0", true},
        {"aarch64", "add x0, x1, x2", "add w0, w1, w2", false},
        {"aarch64", "abs v0.4s, v1.4s", "abs v0.2s, v1.2s", false},
        {"ppc64", "lwz r3,8(r4)", "lwz r31,-4(r1)", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Isa) isa = isa_load(rows[i].arch, NULL, NULL);
        if ((format_hash(isa, rows[i].one) == format_hash(isa, rows[i].other)) != rows[i].alike)
            fail_msg("'%s' against '%s'", rows[i].one, rows[i].other);
    }
}

TEST(an_unlisted_register_set_has_one_format) {
    g_autoptr(Isa) isa = isa_load("aarch64", NULL, NULL);
    assert_null(isa_register_set(isa, "yy0", 3));
    uint64_t first = format_hash(isa, "add yy0.b, s0_0_c0, yy0h[0]");
    for (unsigned i = 1; i < 300; i++) {
        g_autofree char *text =
            g_strdup_printf("add yy%u.b, s%u_%u_c%u, yy%uh[%u]", i, i % 4, i % 8, i, i / 2, i);
        assert_int_equal(format_hash(isa, text), first);
    }
    assert_int_not_equal(format_hash(isa, "add ww0.b, s0_0_c0, yy0h[0]"), first);
}

TEST(operands_that_touch_the_mnemonic_are_abstracted_too) {
    g_autoptr(Isa) isa = isa_load("m68k", NULL, NULL);
    assert_int_equal(format_hash(isa, "movem.w,(4,%a0)"), format_hash(isa, "movem.w,(6,%a1)"));
    assert_int_not_equal(format_hash(isa, "movem.w,(4,%a0)"), format_hash(isa, "movem.w,(%a1)"));
}

RUN_TESTS(cmocka_unit_test(operands_that_touch_the_mnemonic_are_abstracted_too),
          cmocka_unit_test(figure_5), cmocka_unit_test(only_values_are_abstracted),
          cmocka_unit_test(an_unlisted_register_set_has_one_format))
