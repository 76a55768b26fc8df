/* That the processor runs an input is evidence by itself. That it traps is evidence only if it runs
 * a control, another instruction of the same format: then neither a missing extension nor privilege
 * is the cause. */
#include "evidence/gather.h"
#include "text/format.h"

/* Where processors are known to differ, this one cannot speak for the rest. */
static bool is_open_dispute(const JudgedBatch *judged, size_t index) {
    const Ruling *rulings = judged_rulings(judged, index);
    for (size_t d = 0; d < judged->decoders; d++)
        if (rulings[d].ground == GROUND_AMBIGUOUS)
            return false;
    return rulings_with(rulings, all_decoders(judged->decoders), VERDICT_DISPUTED);
}

/* The reassembled bytes if they differ, or else the input's neighbours of the same format. */
static void append_controls(Judge *judge, const Evidence *evidence, GArray *controls) {
    const Isa *isa = judge->setup->isa;
    size_t reference = evidence_best_reader(evidence, evidence->readers);
    const DecoderEvidence *own = &evidence->of[reference];
    if (own->reassembled.size && !round_trips(own)) {
        input_append(controls, (Input){own->reassembled});
        return;
    }
    g_autoptr(GArray) neighbours = bytes_array_new();
    Bytes instruction = bytes_cut(&evidence->input.bytes, own->answer.length);
    append_flips(&isa->encoding, &instruction, neighbours);
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&judge->workers, reference, neighbours, &answers);
    uint64_t format = format_hash(isa, own->answer.text);
    for (size_t i = 0; i < neighbours->len; i++)
        if (answers.at[i].length && format_hash(isa, answers.at[i].text) == format)
            input_append(controls, (Input){*bytes_at(neighbours, i)});
}

static Claim *run_all(const Setup *setup, const GArray *inputs) {
    Claim *claims = g_new0(Claim, inputs->len);
    g_autoptr(GArray) questions = question_array_new();
    for (size_t i = 0; i < inputs->len; i++)
        question_append(questions, (Question){input_at(inputs, i), .claim = &claims[i]});
    oracle_ask(&setup->oracles[ORACLE_PROCESSOR], questions, NULL);
    return claims;
}

void gather_executions(Judge *judge, JudgedBatch *judged) {
    g_autoptr(GPtrArray) disputed = g_ptr_array_new();
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < judged->count; i++) {
        if (is_open_dispute(judged, i)) {
            g_ptr_array_add(disputed, &judged->evidence[i]);
            input_append(inputs, judged->evidence[i].input);
        }
    }
    g_autofree Claim *claims = run_all(judge->setup, inputs);
    g_autoptr(GArray) controls = input_array_new();
    g_autofree size_t *ends = g_new(size_t, disputed->len);
    for (size_t i = 0; i < disputed->len; i++) {
        if (claims[i].kind == CLAIM_TRAPS)
            append_controls(judge, disputed->pdata[i], controls);
        ends[i] = controls->len;
    }
    g_autofree Claim *of_controls = run_all(judge->setup, controls);
    for (size_t i = 0, next = 0; i < disputed->len; i++) {
        bool counts = claims[i].kind == CLAIM_RUNS;
        for (; next < ends[i]; next++)
            counts |= of_controls[next].kind == CLAIM_RUNS;
        for (size_t d = 0; counts && d < judged->decoders; d++)
            ((Evidence *)disputed->pdata[i])->of[d].claims[ORACLE_PROCESSOR] = claims[i];
    }
}
