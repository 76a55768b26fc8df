/* From a decoder's fault, through the evidence that is gathered, to its ruling. */
#include "fake_tools.h"

typedef struct {
    Setup setup;
    Judge judge;
    JudgedBatch *judged;
    Fault faults[2];
} Trial;

static void trial_clear(Trial *trial) {
    judged_free(trial->judged);
    judge_clear(&trial->judge);
    setup_clear(&trial->setup);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static void trial_prepare(Trial *trial, Fault fault) {
    trial->faults[0] = fault;
    fake_setup(&trial->setup, "faulty,gnu,llvm", trial->faults);
    trial->judge = judge_new(&trial->setup);
}

/* Returns the faulty decoder's evidence for the first input. */
static const DecoderEvidence *trial_judge(Trial *trial, const char *list) {
    g_autoptr(GArray) inputs = inputs_from(list);
    trial->judged = judge_inputs(&trial->judge, inputs);
    return trial->judged->evidence->of;
}

TEST(each_kind_of_fault_gets_its_ground_and_no_sound_decoder_is_blamed) {
    static const struct {
        const char *input;
        Fault fault;
        Ground ground;
    } rows[] = {
        {"0012", {0}, GROUND_ROUND_TRIP},
        {"f00012", {0}, GROUND_EQUIVALENT},
        {"0812", {0}, GROUND_NOBODY_READS},
        {"0012", {.text = "add", .with = "sub"}, GROUND_TEXT_OF_OTHER_BYTES},
        {"0012", {.text = "r1", .with = "r16"}, GROUND_TEXT_REFUSED},
        {"001200", {.text = "add", .surplus = 1}, GROUND_LENGTH_DIFFERS},
        {"0812", {.text = "^$", .clear = 0x08}, GROUND_ACCEPTS_ALONE},
        {"4011", {"^4011", "^$", "ldb r1,8(r1)"}, GROUND_FORBIDDEN},
        {"0012", {.text = "r2", .rejects = true}, GROUND_REJECTS_ASSEMBLED},
        {"0012", {.text = "add ", .rejects = true}, GROUND_LACKS_INSTRUCTION},
        {"0012", {.text = "add", .crashes = true}, GROUND_CRASHED},
        {"0012", {.text = "add", .hangs = true}, GROUND_HUNG},
        {"6010@0x1000", {"@", "16", "17"}, GROUND_TEXT_OF_OTHER_BYTES},
        {"6010", {"@", "16", "17"}, GROUND_ROUND_TRIP},
        {"6000+0012", {"\\+", "add", "sub"}, GROUND_TEXT_OF_OTHER_BYTES},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Trial) trial = {0};
        trial_prepare(&trial, rows[i].fault);
        trial_judge(&trial, rows[i].input);
        const Ruling *rulings = trial.judged->rulings;
        if (rulings[0].ground != rows[i].ground)
            fail_msg("row %zu has ground %d, not %d", i, rulings[0].ground, rows[i].ground);
        assert_int_equal(rulings_with(rulings, 6, VERDICT_CORRECT), 6);
    }
}

TEST(reassembled_bytes_are_decoded_again) {
    g_auto(Trial) trial = {0};
    trial_prepare(&trial, (Fault){"^0012", "add", "sub"});
    const DecoderEvidence *own = trial_judge(&trial, "0012");
    assert_string_equal(bytes_hex(&own->reassembled).text, "0112");
    assert_string_equal(own->redecode.texts[1], "sub r1,r2");
    assert_int_equal(own->redecode.objecting, 6);
    assert_int_equal(own->agreeing, 1);
}

TEST(a_rejecter_knows_an_instruction_by_a_neighbour_that_it_accepts) {
    g_auto(Trial) trial = {0};
    trial_prepare(&trial, (Fault){.text = "^add r(1,|.*r[^2]$)", .rejects = true});
    const Support *support = &trial_judge(&trial, "0012")->support;
    assert_int_equal(support->kind, KNOWS_INSTRUCTION);
    assert_true(g_regex_match_simple("^add r(0|3|5|9),r2$", support->neighbour_text, 0, 0));
}

TEST(a_context_reaches_the_oracles_as_a_confirmed_text) {
    g_auto(Trial) trial = {0};
    trial_prepare(&trial, (Fault){.text = "\\+16", .with = "+17"});
    trial_judge(&trial, "6010+0012 0812+0012");
    assert_string_equal(trial.judged->evidence[0].context, "jump .+16");
    assert_null(trial.judged->evidence[1].context);
    assert_int_equal(trial.judged->evidence[1].of->claims[ORACLE_GNU_AS].kind, CLAIM_NONE);
}

TEST(a_decoder_that_takes_no_address_is_not_asked_and_not_blamed) {
    g_auto(Trial) trial = {0};
    trial_prepare(&trial, (Fault){.text = "16", .with = "17"});
    trial.setup.roster.at[0].takes_address = false;
    trial_judge(&trial, "6010@0x1000");
    assert_int_equal(trial.judged->evidence->asked, 6);
    assert_int_equal(trial.judged->rulings->ground, GROUND_NOT_ASKED);
}

TEST(the_second_assembler_is_asked_only_in_doubt) {
    g_auto(Trial) trial = {0};
    trial_prepare(&trial, (Fault){.text = "^sub", .with = "or"});
    fake.assembler_runs = fake.assembled_texts = 0;
    trial_judge(&trial, "0012 0013 0112 0113 f00012");
    assert_int_equal(fake.assembler_runs, 2);
    assert_int_equal(fake.assembled_texts, 5 * FAKE_DECODERS + 2);
}

static void run_everything(const void *source G_GNUC_UNUSED, const GArray *questions,
                           GStringChunk *store G_GNUC_UNUSED) {
    for (size_t i = 0; i < questions->len; i++)
        *question_at(questions, i)->claim = (Claim){CLAIM_RUNS, AUTHORITY_EXECUTION, 2};
}

TEST(the_processor_settles_a_dispute) {
    static const Verdict verdicts[] = {VERDICT_DISPUTED, VERDICT_REJECTS_VALID};
    for (size_t has_processor = 0; has_processor < 2; has_processor++) {
        g_auto(Trial) trial = {0};
        trial_prepare(&trial, (Fault){"^61", "jump", .rejects = true});
        if (has_processor)
            trial.setup.oracles[ORACLE_PROCESSOR] = (Oracle){run_everything, ""};
        trial_judge(&trial, "6110");
        assert_int_equal(ruling_verdict(trial.judged->rulings), verdicts[has_processor]);
    }
}

RUN_TESTS(cmocka_unit_test(each_kind_of_fault_gets_its_ground_and_no_sound_decoder_is_blamed),
          cmocka_unit_test(reassembled_bytes_are_decoded_again),
          cmocka_unit_test(a_rejecter_knows_an_instruction_by_a_neighbour_that_it_accepts),
          cmocka_unit_test(a_context_reaches_the_oracles_as_a_confirmed_text),
          cmocka_unit_test(a_decoder_that_takes_no_address_is_not_asked_and_not_blamed),
          cmocka_unit_test(the_second_assembler_is_asked_only_in_doubt),
          cmocka_unit_test(the_processor_settles_a_dispute))
