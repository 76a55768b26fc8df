#include "verdict/record.h"

#include "verdict/paper_rules.h"

void record_from_docket(const Setup *setup, const Docket *docket, size_t index, GString *reasons,
                        Record *record) {
    const Evidence *evidence = &docket->evidence[index];
    const char *reports[MAX_DECODERS];
    paper_rules_apply(evidence, docket->decoders, reports);
    record->input = evidence->input;
    record->count = docket->decoders;
    size_t starts[MAX_DECODERS];
    g_string_truncate(reasons, 0);
    for (size_t d = 0; d < docket->decoders; d++) {
        const Ruling *ruling = &docket_rulings(docket, index)[d];
        const Answer *answer = &evidence->of[d].answer;
        record->of[d] = (Decoding){.length = answer->length,
                                   .text = answer->length ? answer->text : NULL,
                                   .verdict = ruling_verdict(ruling),
                                   .paper_report = reports[d]};
        starts[d] = reasons->len;
        ruling_explain(ruling, d, evidence, &setup->roster, reasons);
        g_string_append_c(reasons, '\0');
    }
    for (size_t d = 0; d < docket->decoders; d++)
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

Bytes record_instruction(const Record *record) {
    unsigned longest = 0;
    for (size_t d = 0; d < record->count; d++)
        longest = MAX(longest, record->of[d].length);
    return longest ? bytes_cut(&record->input, longest) : record->input;
}
