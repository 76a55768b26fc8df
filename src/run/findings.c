/* A decoder that is asked without the address is judged beside the others' answers without it too.
 * Its `call 0x100` is right for e8fb000000 at 0, and would be wrong beside their `call 0x401100`.
 */
#include "run/findings.h"

static Diagnosed diagnosed_new(Diagnoser *diagnoser, const GArray *inputs) {
    JudgedBatch *judged = judge_inputs(diagnoser->judge, inputs);
    return (Diagnosed){judged, diagnose(diagnoser, judged), g_string_new(NULL)};
}

static void diagnosed_clear(Diagnosed *diagnosed) {
    if (!diagnosed->judged)
        return;
    judged_free(diagnosed->judged);
    g_free(diagnosed->diagnoses);
    g_string_free(diagnosed->reasons, TRUE);
}

static DecoderSet untold_decoders(const Findings *findings, size_t index) {
    const Roster *roster = &findings->setup->roster;
    DecoderSet untold = 0;
    for (size_t d = 0; d < roster->count; d++)
        if (!decoder_takes(&roster->at[d], input_at(findings->inputs, index)))
            untold |= only_decoder(d);
    return untold;
}

static bool has_untold_decoder(const Findings *findings) {
    for (size_t i = 0; i < findings->inputs->len; i++)
        if (untold_decoders(findings, i))
            return true;
    return false;
}

static void judge_plain_bytes(Diagnoser *diagnoser, Findings *findings) {
    g_autoptr(GArray) plain = input_array_new();
    for (size_t i = 0; i < findings->inputs->len; i++)
        input_append(plain, (Input){input_at(findings->inputs, i)->bytes});
    findings->plain = diagnosed_new(diagnoser, plain);
    for (size_t i = 0; i < plain->len; i++) {
        FOR_EACH_DECODER (d, untold_decoders(findings, i)) {
            size_t index = i * findings->setup->roster.count + d;
            findings->as_given.diagnoses[index] = findings->plain.diagnoses[index];
        }
    }
}

Findings findings_new(Diagnoser *diagnoser, const GArray *inputs, Untold untold) {
    Findings findings = {diagnoser->judge->setup, inputs, diagnosed_new(diagnoser, inputs)};
    if (untold == UNTOLD_IS_UNPLACED && has_untold_decoder(&findings))
        judge_plain_bytes(diagnoser, &findings);
    return findings;
}

void findings_clear(Findings *findings) {
    diagnosed_clear(&findings->as_given);
    diagnosed_clear(&findings->plain);
}

static void record_of(const Setup *setup, const Diagnosed *diagnosed, size_t index,
                      Record *record) {
    record_with_causes(setup, diagnosed->judged, diagnosed->diagnoses, index, diagnosed->reasons,
                       record);
}

void findings_record(const Findings *findings, size_t index, Record *record) {
    record_of(findings->setup, &findings->as_given, index, record);
    if (!findings->plain.judged)
        return;
    Record plain;
    record_of(findings->setup, &findings->plain, index, &plain);
    FOR_EACH_DECODER (d, untold_decoders(findings, index)) {
        record->of[d] = plain.of[d];
        record->of[d].is_unplaced = true;
    }
}
