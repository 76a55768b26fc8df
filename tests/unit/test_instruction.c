#include "unit.h"

#include "text/numbers.h"

/* Operands between bars, each as its terms with their roles. */
static char *outline(const Instruction *instruction) {
    static const char *const roles[ROLE_COUNT] = {
        "",        "target=",  "segment=",   "base=",       "index=", "scale=",
        "offset=", "element=", "qualifier=", "decoration=", "mark="};
    GString *text =
        g_string_new_len(instruction->mnemonic.start, (gssize)instruction->mnemonic.size);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        g_string_append(text, " |");
        for (size_t j = 0; j < operand->count; j++) {
            const Term *term = &instruction->terms[operand->first + j];
            g_string_append_printf(text, " %s%.*s", roles[term->role], (int)term->word.size,
                                   term->word.start);
        }
    }
    return g_string_free(text, FALSE);
}

TEST(each_term_gets_its_role) {
    static const char *const rows[][4] = {
        {"x86_64", "att", "lock add $1,%fs:8(%rax,%rbx,2)",
         "add | 1 | segment=fs offset=8 base=rax index=rbx scale=2"},
        {"x86_64", "intel", "lea ecx,fs:[rax+rbx*2+8]",
         "lea | ecx | segment=fs base=rax index=rbx scale=2 offset=8"},
        {"x86_64", "att", "mov 16,%al", "mov | offset=16 | al"},
        {"x86_64", "att", "vaddps {rn-sae},%zmm1,%zmm2,%zmm3{%k1}",
         "vaddps | decoration=rn decoration=sae | zmm1 | zmm2 | zmm3 decoration=k1"},
        {"x86_64", "att", "jmp .+7", "jmp | target=7"},
        {"aarch64", NULL, "ld1 {v0.b,v1.b}[1],[x0,#-8]!",
         "ld1 | v0 qualifier=b v1 qualifier=b element=1 | base=x0 offset=-8 mark=!"},
        {"ppc64", NULL, "ld 3,-4(0)", "ld | 3 | offset=-4 base=0"},
        {"thumb", NULL, "vpush {d29-d32}", "vpush | d29 mark=- d32"},
        {"thumb", NULL, "push {r4-r7}", "push | r4 mark=- r7"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Isa) isa = isa_load(rows[i][0], rows[i][1], NULL);
        Instruction instruction;
        instruction_parse(isa, rows[i][2], &instruction);
        g_autofree char *text = outline(&instruction);
        assert_string_equal(text, rows[i][3]);
        assert_false(instruction.is_malformed);
    }
}

TEST(a_text_that_does_not_parse_is_still_a_value) {
    static const char *const texts[] = {"",
                                        "prfum ,[x0]",
                                        "add x0,x1,",
                                        "ldr x0,[x1",
                                        "ldr x0,x1]",
                                        "add x0,x1 x2",
                                        "add x0,@",
                                        "ld1 {",
                                        "ld1 {v0-",
                                        "a?d x0",
                                        "b 1,2,3,4,5,6,7,8,9,10,11,12,13"};
    g_autoptr(Isa) isa = isa_load("aarch64", NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        Instruction instruction;
        instruction_parse(isa, texts[i], &instruction);
        if (!instruction.is_malformed)
            fail_msg("'%s' parses", texts[i]);
    }
}

static bool first_numbers_equal(const Isa *isa, const char *one, const char *other) {
    Instruction instructions[2];
    instruction_parse(isa, one, &instructions[0]);
    instruction_parse(isa, other, &instructions[1]);
    return numbers_equal(instructions[0].terms, instructions[1].terms);
}

TEST(numbers_are_compared_at_their_width) {
    g_autoptr(Isa) isa = isa_load("x86_64", NULL, NULL);
    assert_true(first_numbers_equal(isa, "add $-1,%eax", "add $0xffffffff,%eax"));
    assert_false(first_numbers_equal(isa, "add $-1,%rax", "add $0xffffffff,%rax"));
    assert_true(first_numbers_equal(isa, "inc -8(%eax)", "inc 0xfffffff8(%eax)"));
    assert_false(first_numbers_equal(isa, "jmp .-8", "jmp .+0xfffffff8"));
}

TEST(texts_are_one_if_only_a_displacements_sign_differs_at_its_width) {
    static const struct {
        const char *arch;
        const char *texts[2];
        bool are_one;
    } rows[] = {
        {"x86_32", {"incl -2147483648", "incl 2147483648"}, true},
        {"x86_64", {"incl -2147483648", "incl 2147483648"}, false},
        {"x86_64", {"incl -1(%eax)", "incl 4294967295(%eax)"}, true},
        {"x86_32", {"incl -1(%eax)", "incl 4294967295(%ebx)"}, false},
        {"x86_32", {"incl -1", "incl 1"}, false},
        {"x86_32", {"incl -1", "decl 4294967295"}, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Isa *isa = isa_load(rows[i].arch, NULL, NULL);
        assert_int_equal(texts_differ_only_in_signs(isa, rows[i].texts[0], rows[i].texts[1]),
                         rows[i].are_one);
        isa_free(isa);
    }
}

RUN_TESTS(cmocka_unit_test(texts_are_one_if_only_a_displacements_sign_differs_at_its_width),
          cmocka_unit_test(each_term_gets_its_role),
          cmocka_unit_test(a_text_that_does_not_parse_is_still_a_value),
          cmocka_unit_test(numbers_are_compared_at_their_width))
