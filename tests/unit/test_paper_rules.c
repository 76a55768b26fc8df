/* Section IV-B3, on two decoders' answers to the input 01d8. */
#include "unit.h"
#include "verdict/paper_rules.h"

typedef struct {
    const char *text; /* NULL for a rejection */
    unsigned length;
    const char *reassembled; /* hex, or NULL if the assembler refuses the text */
    const char *report;      /* expected */
} Voice;

#define REFUSAL "bad operands"

static const struct {
    const char *name;
    Voice voices[2];
} rows[] = {
    {"both reject", {{NULL}, {NULL}}},
    {"equal texts are not reassembled", {{"a", 2, NULL, NULL}, {"a", 2, NULL, NULL}}},
    {"aliases", {{"a", 2, "01d8", NULL}, {"b", 2, "01d8", NULL}}},
    {"rule 1: an error", {{"a", 2, "01d8", NULL}, {"b", 2, NULL, REFUSAL}}},
    {"two failures do not match", {{"a", 2, NULL, REFUSAL}, {"b", 2, NULL, REFUSAL}}},
    {"rule 2: invalid", {{"a", 2, "01d8", NULL}, {NULL, 0, NULL, PAPER_RETURNED_INVALID}}},
    {"rule 2: any bytes", {{"a", 2, "03c3", NULL}, {NULL, 0, NULL, PAPER_RETURNED_INVALID}}},
    {"rule 2 needs a text that assembles", {{"a", 2, NULL, REFUSAL}, {NULL}}},
    {"rule 3: other bytes", {{"a", 2, "01d8", NULL}, {"b", 2, "03c3", PAPER_OTHER_BYTES}}},
    {"rule 3: both", {{"a", 2, "29d8", PAPER_OTHER_BYTES}, {"b", 2, "03c3", PAPER_OTHER_BYTES}}},
    {"rule 3: an equivalent encoding", {{"a", 2, "03c3", NULL}, {"b", 2, "03c3", NULL}}},
    {"one text, two lengths", {{"a", 2, "01d8", NULL}, {"a", 1, "01d8", PAPER_OTHER_LENGTH}}},
};

static DecoderEvidence decoder_evidence_of(const Voice *voice, Bytes *reassembled) {
    if (!voice->text)
        return (DecoderEvidence){.answer = {.text = "", .kind = ANSWER_REJECTED}};
    Claim claim = {CLAIM_REFUSED, .why = REFUSAL};
    if (voice->reassembled) {
        *reassembled = from_hex(voice->reassembled);
        claim =
            (Claim){g_str_equal(voice->reassembled, "01d8") ? CLAIM_SAME_BYTES : CLAIM_OTHER_BYTES,
                    .bytes = reassembled};
    }
    return (DecoderEvidence){
        .answer = {.text = voice->text, .length = voice->length, .kind = ANSWER_DECODED},
        .normal = g_intern_string(voice->text),
        .claims = {[ORACLE_GNU_AS] = claim}};
}

TEST(the_rules_hold_in_either_order_of_the_decoders) {
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(rows); i++) {
        const Voice *voices[] = {&rows[i / 2].voices[i % 2], &rows[i / 2].voices[1 - i % 2]};
        Bytes reassembled[2];
        DecoderEvidence decoder_evidence[] = {decoder_evidence_of(voices[0], &reassembled[0]),
                                              decoder_evidence_of(voices[1], &reassembled[1])};
        const char *reports[2];
        paper_rules_apply(&(Evidence){{from_hex("01d8")}, decoder_evidence, all_decoders(2)}, 2,
                          reports);
        for (size_t d = 0; d < 2; d++)
            if (g_strcmp0(reports[d], voices[d]->report) != 0)
                fail_msg("%s: got %s", rows[i / 2].name, reports[d] ? reports[d] : "no report");
    }
}

RUN_TESTS(cmocka_unit_test(the_rules_hold_in_either_order_of_the_decoders))
