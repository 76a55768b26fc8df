#include "unit.h"

#include "report/title.h"

static const struct {
    const char *arch;
    const char *seen;
    const char *right;
    const char *phrase;
} rows[] = {
    {"x86_64", "sub %eax,%ebx", "add %eax,%ebx", "has `sub` for `add` in the mnemonic"},
    {"x86_64", "sub %eax,%ebx", "sub %ebx,%eax", "swaps operands"},
    {"x86_64", "shld %eax,%ebx", "shld $3,%eax,%ebx", "drops an immediate"},
    {"x86_64", "pshufd %xmm0,%xmm0", "pshufd $0,%xmm0,%xmm0", "drops an immediate"},
    {"x86_64", "vblendpd 0(),%xmm0,%xmm8", "vblendpd $0,0(),%xmm0,%xmm8", "drops an immediate"},
    {"x86_64", "vminpd %zmm0,%zmm1,%zmm2", "vminpd {sae},%zmm0,%zmm1,%zmm2", "drops a decoration"},
    {"aarch64", "fmov s0,#0.125", "fmov s0,#-0.125",
     "shows an immediate as positive when it is negative"},
    {"aarch64", "ld1 [x0]", "ld1 {v0.b},[x0]", "drops a list"},
    {"x86_64", "mov 8(%rax),%ebx", "mov %fs:8(%rax),%ebx", "drops the segment of an address"},
    {"x86_64", "vexp2ps (%rax),%zmm1", "vexp2ps (%rax){1to16},%zmm1",
     "drops the `NtoN` decoration"},
    {"x86_64", "lea 8(%rax,%rbx,2),%ecx", "lea 8(%rax,%ebx,2),%ecx",
     "shows the index of an address too wide"},
    {"x86_64", "lea 8(%rax,%rbx,4),%ecx", "lea 8(%rax,%rbx,8),%ecx",
     "scales the factor or shift of an index too far down"},
    {"x86_64", "fld 8(%rax)", "fldt 8(%rax)", "drops the mnemonic's `t`"},
    {"x86_64", "movaps %xmm0,%xmm1", "vmovaps %xmm0,%xmm1", "drops the mnemonic's `v`"},
    {"ppc64", "add. r3,r4,r5", "addo. r3,r4,r5", "drops the mnemonic's `o`"},
    {"x86_64", "enter $0,$32768", "enter $-32768,$0", "swaps operands"},
    {"aarch64", "neg z0.b,p0/m,z1.b", "neg z0.b,p0/z,z1.b",
     "shows the wrong name for a register's qualifier"},
    {"x86_64", "jmp *%rax", "notrack jmp *%rax", "drops a prefix"},
    {"x86_64", "jmp .+7", "jmp .+9", "shows a wrong value for a branch target"},
    {"aarch64", "add x16,x1,x2", "add x17,x1,x2", "shows the wrong register"},
    {"aarch64", "clz x0,w1", "clz w0,w1", "shows a `general` register too wide"},
    {"aarch64", "ldur x0,[x1,#8]", "ldur x0,[x1,#-8]",
     "shows the displacement of an address as positive when it is negative"},
    {"aarch64", "ldp x0,x1,[sp,#16]", "ldp x0,x1,[sp,#16]!", "drops the `!` mark"},
    {"aarch64", "ld2 {v31.b,v32.b}[1],[x0]", "ld2 {v31.b,v0.b}[1],[x0]",
     "shows the wrong register"},
    {"ppc64", "ld r3,-1(r4)", "ld r3,-4(r4)", "scales the displacement of an address too far down"},
    {"aarch64", "dmb ish", "dmb osh", "shows the wrong name for an operand"},
    {"ppc64", "addi r3,r4,65535", "addi 3,4,-1",
     "shows an immediate as positive when it is negative"},
    {"ppc64", "subf r3,r5,r4", "subf 3,4,5", "swaps operands"},
    {"aarch64", "prfum ,[x0]", "prfum #6,[x0]", "shows a malformed text"},
    {"aarch64", "ldr x0,[x1 ?k", "ldr x0,[x1]", "shows a malformed text"},
};

static Difference difference_between(const char *arch, const char *seen, const char *right,
                                     bool share_stem) {
    g_autoptr(Isa) isa = isa_load(arch, NULL, NULL);
    Instruction instructions[2];
    instruction_parse(isa, seen, &instructions[0]);
    instruction_parse(isa, right, &instructions[1]);
    Difference difference;
    instructions_compare(&instructions[0], &instructions[1], share_stem, &difference);
    return difference;
}

TEST(a_symptom_abstracts_the_values) {
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CauseKey key = {
            VERDICT_WRONG_TEXT,
            difference_between(rows[i].arch, rows[i].seen, rows[i].right, false).symptom};
        assert_string_equal(key_phrase(&key).text, rows[i].phrase);
    }
}

TEST(a_text_with_the_same_mnemonic_is_nearer_than_an_alias) {
    assert_true(difference_between("ppc64", "subf r3,r5,r4", "subf r3,r4,r5", false).cost <
                difference_between("ppc64", "subf r3,r5,r4", "sub 3,5,4", false).cost);
}

TEST(an_alias_is_not_said_to_drop_its_operand) {
    CauseKey alias = {
        VERDICT_WRONG_TEXT,
        difference_between("aarch64", "cneg w0,w0,nv", "csneg w0,w0,w0,al", true).symptom};
    assert_string_equal(key_phrase(&alias).text, "shows an alias where it does not apply");
    CauseKey suffix = {
        VERDICT_WRONG_TEXT,
        difference_between("x86_64", "shld %eax,%ebx", "shldl $3,%eax,%ebx", true).symptom};
    assert_string_equal(key_phrase(&suffix).text, "drops an immediate");
}

RUN_TESTS(cmocka_unit_test(an_alias_is_not_said_to_drop_its_operand),
          cmocka_unit_test(a_symptom_abstracts_the_values),
          cmocka_unit_test(a_text_with_the_same_mnemonic_is_nearer_than_an_alias))
