#include "evidence/record.h"

#include "verdict/paper_rules.h"

#include <string.h>

bool decoding_cause(const Decoding *decoding, size_t index, char id[CAUSE_ID_SIZE + 1]) {
    const char *more = decoding->more_causes ? decoding->more_causes : "";
    if (!decoding->cause || index * (CAUSE_ID_SIZE + 1) > strlen(more))
        return false;
    g_strlcpy(id, index ? more + (index - 1) * (CAUSE_ID_SIZE + 1) + 1 : decoding->cause,
              CAUSE_ID_SIZE + 1);
    return true;
}

bool decoding_has_cause(const Decoding *decoding, const char *id) {
    char own[CAUSE_ID_SIZE + 1];
    for (size_t i = 0; decoding_cause(decoding, i, own); i++)
        if (g_str_equal(own, id))
            return true;
    return false;
}

void record_from_judged(const Setup *setup, const JudgedBatch *judged, size_t index,
                        GString *reasons, Record *record) {
    const Evidence *evidence = &judged->evidence[index];
    const char *reports[MAX_DECODERS];
    paper_rules_apply(evidence, judged->decoders, reports);
    record->input = evidence->input;
    record->count = judged->decoders;
    size_t starts[MAX_DECODERS];
    g_string_truncate(reasons, 0);
    for (size_t d = 0; d < judged->decoders; d++) {
        const Ruling *ruling = &judged_rulings(judged, index)[d];
        const Answer *answer = &evidence->of[d].answer;
        record->of[d] = (Decoding){.length = answer->length,
                                   .text = answer->length ? answer_as_given(answer) : NULL,
                                   .verdict = ruling_verdict(ruling),
                                   .paper_report = reports[d],
                                   .is_absent = answer->kind == ANSWER_NOT_ASKED};
        starts[d] = reasons->len;
        ruling_explain(ruling, d, evidence, &setup->roster, reasons);
        g_string_append_c(reasons, '\0');
    }
    for (size_t d = 0; d < judged->decoders; d++)
        record->of[d].reason = reasons->str + starts[d];
}

bool record_is_finding(const Record *record, DecoderSet decoders) {
    FOR_EACH_DECODER (d, decoders & all_decoders(record->count)) {
        if (record->of[d].verdict != VERDICT_CORRECT)
            return true;
    }
    return false;
}

bool record_blames(const Record *record, DecoderSet decoders) {
    FOR_EACH_DECODER (d, decoders & all_decoders(record->count)) {
        if (verdict_blames(record->of[d].verdict))
            return true;
    }
    return false;
}

bool record_is_difference(const Record *record, DecoderSet decoders) {
    FOR_EACH_DECODER (d, decoders & all_decoders(record->count)) {
        if (record->of[d].paper_report)
            return true;
    }
    return false;
}

Input record_instruction(const Record *record) {
    unsigned longest = 0;
    for (size_t d = 0; d < record->count; d++)
        longest = MAX(longest, record->of[d].length);
    return longest ? input_with(&record->input, bytes_cut(&record->input.bytes, longest))
                   : record->input;
}
