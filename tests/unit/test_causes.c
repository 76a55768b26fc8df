/* From faults in a decoder to causes: their number, their titles and their witnesses. */
#include "fake_tools.h"

#include "cause/witness.h"
#include "report/title.h"

typedef struct {
    Setup setup;
    Judge judge;
    Diagnoser diagnoser;
    Ledger *ledger;
    GString *ids; /* the faulty decoder's, in the order of the inputs */
} Hunt;

static void hunt_clear(Hunt *hunt) {
    g_string_free(hunt->ids, TRUE);
    ledger_free(hunt->ledger);
    diagnoser_clear(&hunt->diagnoser);
    judge_clear(&hunt->judge);
    setup_clear(&hunt->setup);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hunt, hunt_clear)

static void hunt_in(Hunt *hunt, const char *decoders, const Fault *faults, const char *list) {
    fake_setup(&hunt->setup, decoders, faults);
    hunt->judge = judge_new(&hunt->setup);
    hunt->diagnoser = diagnoser_new(&hunt->judge);
    hunt->ledger = ledger_new();
    hunt->ids = g_string_new(NULL);
    g_autoptr(GArray) inputs = inputs_from(list);
    g_autoptr(JudgedBatch) judged = judge_inputs(&hunt->judge, inputs);
    g_autofree Diagnosis *diagnoses = diagnose(&hunt->diagnoser, judged);
    size_t faulty = (size_t)roster_find(&hunt->setup.roster, "faulty");
    for (size_t i = 0; i < inputs->len; i++) {
        const Diagnosis *diagnosis = &diagnoses[i * judged->decoders + faulty];
        if (!verdict_blames(diagnosis->key.verdict))
            fail_msg("%s is not blamed", input_text(input_at(inputs, i)).text);
        ledger_add(hunt->ledger, faulty, diagnosis);
        g_string_append(hunt->ids, diagnosis->id.text);
    }
}

/* In their rank, between bars. */
static char *titles_of(const Ledger *ledger) {
    g_autoptr(GPtrArray) ranked = ledger_ranked(ledger);
    GString *titles = g_string_new(NULL);
    for (size_t i = 0; i < ranked->len; i++) {
        g_autofree char *title = cause_title(ranked->pdata[i]);
        g_string_append_printf(titles, "%s%s", i ? " | " : "", title);
    }
    return g_string_free(titles, FALSE);
}

static const struct {
    const char *inputs;
    Fault faults[5];
    const char *titles;
} rows[] = {
    /* A symptom, in one mnemonic or in many. */
    {"0112 01f3", {{NULL, "^sub (.*),(.*)", "sub \\2,\\1"}}, "swaps operands, in `sub`"},
    {"0112 0434 1756",
     {{NULL, " (r.*),(r.*)", " \\2,\\1"}},
     "swaps operands, in `sub`, `remw` and `xor`"},
    {"0112 0334",
     {{NULL, "^(sub|or) (.*),(.*)", "\\1 \\3,\\2"}},
     "swaps operands, in `sub` and `or`"},
    {"0112 0113 1634",
     {{NULL, "^(sub|divw) (.*),(.*)", "\\1 \\3,\\2"}},
     "swaps operands, in `sub` | swaps operands, in `divw`"},
    {"0512 0534", {{NULL, "^mul ", "div "}}, "shows `div` for `mul`"},
    {"201f 213f", {{NULL, ",-1$", ",15"}}, "shows 15 for -1 as an immediate, in `addi` and `subi`"},
    {"0012 0112 4012", {{NULL, " r1,", " ,"}}, "shows a malformed text, in `add`, `ldb` and `sub`"},
    {"0012 0013 0014",
     {{NULL, "^add r1,r(\\d)", "add r1,r\\1 ?\\1\\1"}},
     "shows a malformed text, in `add`"},
    /* A trigger. */
    {"0510 0511 0522 0533",
     {{"^05.[048c]", "^mul ", "div "},
      {"^05.[159d]", "^mul ", "rem "},
      {"^05.[26ae]", "^mul ", "and "},
      {"^05.[37bf]", "^mul ", "xor "}},
     "takes an operand for a part of the opcode, in `mul`"},
    {"0092 2191 4029",
     {{NULL, "r9", "r8"}},
     "shows `gpr` register 8 for 9, in `add`, `ldb` and `subi`"},
    {"f0f20112 f10112 0112", {{NULL, "^sub (.*),(.*)", "sub \\2,\\1"}}, "swaps operands, in `sub`"},
    {"f00012 f1f22134 f24012",
     {{"^(f.)*f[02]", " r(\\d)", " r1\\1"}},
     "misreads instructions after the needless prefix `padding`, in `add`, `ldb` and `subi`"},
    {"f14012 f0f14534", {{NULL, "far:", ""}}, "ignores the prefix `far`, in `ldb` and `ldo`"},
    {"1012 1534 3756",
     {{"^[13]", "", .clear = 0x10}},
     "ignores W where it selects the instruction, in `addw`, `mulw` and `remwi`"},
    {"0812 1d34 2f56",
     {{"^[0-3]", "^$", .clear = 0x08}},
     "accepts values of Z that make the encoding invalid, in `add`, `mulw` and `remi`"},
    {"0012 4012",
     {{"^....$", "r1,", .rejects = true}},
     "rejects an instruction unless more bytes follow it, in `add` and `ldb`"},
    {"6010@0x1000 6020@0xffff800000000000",
     {{"@", "\\+", "+1"}},
     "away from address 0, shows a wrong value for a branch target, in `jump`"},
    {"6010@0xffff800000000000 6008@0x100000000",
     {{"@0x.{9}", "\\+", "+1"}},
     "at a high address, shows a wrong value for a branch target, in `jump`"},
    {"6010@0x1000 6008",
     {{NULL, "\\+", "+1"}},
     "shows a wrong value for a branch target, in `jump`"},
    {"6000+0012 0012+0134",
     {{"\\+", " (r.*),(r.*)", " \\2,\\1"}},
     "in another's context, swaps operands, in `add` and `sub`"},
    /* Two faults are two causes, and the graver comes first. */
    {"0112 0113 0114 4012",
     {{NULL, "^sub r1", "sub r0"}, {NULL, "^ldb", .crashes = true}},
     "crashes with SIGSEGV, in `ldb` | shows the wrong register, in `sub`"},
    {"0112 001200",
     {{NULL, "^sub ", .hangs = true}, {NULL, "^add ", .surplus = 1}},
     "hangs, in `sub` | takes too many bytes, in `add`"},
    {"2012 2312 2512 6010",
     {{NULL, "i r1,2", "i r1,3"}, {NULL, "\\+16", "+8"}},
     "shows 8 for 16 as a branch target, in `jump` | shows 3 for 2 as an immediate, in `addi`, "
     "`muli` and `ori`"},
};

TEST(faults_give_their_causes) {
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Hunt) hunt = {0};
        hunt_in(&hunt, "faulty,gnu,llvm", rows[i].faults, rows[i].inputs);
        g_autofree char *titles = titles_of(hunt.ledger);
        assert_string_equal(titles, rows[i].titles);
    }
}

TEST(the_order_of_decoders_changes_no_id) {
    static const char *const orders[] = {"gnu,faulty,llvm", "llvm,gnu,faulty", "faulty,llvm,gnu"};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Hunt) first = {0};
        hunt_in(&first, "faulty,gnu,llvm", rows[i].faults, rows[i].inputs);
        for (size_t j = 0; j < G_N_ELEMENTS(orders); j++) {
            g_auto(Hunt) other = {0};
            hunt_in(&other, orders[j], rows[i].faults, rows[i].inputs);
            assert_string_equal(other.ids->str, first.ids->str);
        }
    }
}

TEST(an_id_does_not_depend_on_the_other_inputs) {
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Hunt) together = {0};
        hunt_in(&together, "faulty,gnu,llvm", rows[i].faults, rows[i].inputs);
        g_auto(Hunt) alone = {0};
        hunt_in(&alone, "faulty,gnu,llvm", rows[i].faults, strrchr(rows[i].inputs, ' ') + 1);
        assert_true(g_str_has_suffix(together.ids->str, alone.ids->str));
    }
}

TEST(a_witness_is_small_and_marks_the_bits_that_matter) {
    static const Fault faults[] = {{NULL, "^sub r9", "sub r8"}, {0}};
    g_auto(Hunt) hunt = {0};
    hunt_in(&hunt, "faulty,gnu,llvm", faults, "f0f2019f77@0x1000");
    Witness witness = {hunt.ledger->causes->pdata[0]};
    g_autofree Diagnosis *diagnoses = NULL;
    g_autoptr(JudgedBatch) judged = witnesses_prepare(&hunt.diagnoser, &witness, 1, &diagnoses);
    assert_int_equal(judged->count, 1);
    assert_string_equal(input_text(&witness.input).text, "0190");
    assert_string_equal(bytes_hex(&witness.trigger).text, "fff0");
    assert_string_equal(diagnoses->id.text, hunt.ids->str);
    assert_int_equal(judged->count, 1);
}

TEST(a_flip_to_another_symptom_of_the_cause_is_not_marked) {
    static const Fault faults[] = {{"^f0", "^add r0", "add r1"}, {"^f0", "^sub ", "mul "}, {0}};
    g_auto(Hunt) hunt = {0};
    hunt_in(&hunt, "faulty,gnu,llvm", faults, "f00000 f00100");
    assert_int_equal(hunt.ledger->causes->len, 1);
    Witness witness = {hunt.ledger->causes->pdata[0]};
    g_autofree Diagnosis *diagnoses = NULL;
    judged_free(witnesses_prepare(&hunt.diagnoser, &witness, 1, &diagnoses));
    assert_string_equal(bytes_hex(&witness.trigger).text, "fffef0");
}

TEST(an_acceptance_is_lenient_only_if_its_text_shows_the_offence) {
    static const struct {
        const char *input;
        Fault faults[2];
        bool is_lenient;
    } cases[] = {
        {"4011", {{"^4011", "^$", "ldb r1,8(r1)"}}, true},
        {"4011", {{"^4011", "^$", "ldb r1,8(r1),,"}}, false},
        {"4011", {{"^4011", "^$", "ldb r1,8(r1),junk"}}, false},
        {"0812", {{"^[0-3]", "^$", .clear = 0x08}}, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Hunt) hunt = {0};
        hunt_in(&hunt, "faulty,gnu,llvm", cases[i].faults, cases[i].input);
        const CauseKey *key = &((Cause *)hunt.ledger->causes->pdata[0])->best.key;
        assert_int_equal(key->verdict, VERDICT_ACCEPTS_INVALID);
        assert_int_equal(key->is_lenient, cases[i].is_lenient);
    }
}

RUN_TESTS(cmocka_unit_test(a_flip_to_another_symptom_of_the_cause_is_not_marked),
          cmocka_unit_test(an_acceptance_is_lenient_only_if_its_text_shows_the_offence),
          cmocka_unit_test(faults_give_their_causes),
          cmocka_unit_test(the_order_of_decoders_changes_no_id),
          cmocka_unit_test(an_id_does_not_depend_on_the_other_inputs),
          cmocka_unit_test(a_witness_is_small_and_marks_the_bits_that_matter))
