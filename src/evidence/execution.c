/* That the processor runs an input is evidence by itself. That it traps is evidence only if it runs
 * a control, another instruction of the same format: then neither a missing extension nor privilege
 * is the cause.
 *
 * An emulator has bugs of its own, runs what is unpredictable, and may ignore reserved bits. So it
 * only backs a side that has other evidence: a run backs a round trip, and a trap backs a rejection
 * of what no assembler produces. */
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

static bool is_emulated(const Setup *setup) {
    return !setup->oracles[ORACLE_PROCESSOR].source;
}

/* The one claim by which an emulator may settle the dispute, or CLAIM_NONE. */
static ClaimKind heeded_claim(const JudgedBatch *judged, size_t index) {
    const Evidence *evidence = &judged->evidence[index];
    const Ruling *rulings = judged_rulings(judged, index);
    bool is_of_one_family = false;
    unsigned length = 0;
    for (size_t d = 0; d < judged->decoders; d++) {
        unsigned own = evidence->of[d].answer.length;
        if (rulings[d].ground == GROUND_UNPREDICTABLE || rulings[d].ground == GROUND_SOFT_FAILURE ||
            (own && length && own != length))
            return CLAIM_NONE;
        length = MAX(length, own);
        is_of_one_family |= rulings[d].ground == GROUND_ONE_FAMILY;
    }
    if (!evidence->rejecters || !evidence->readers || evidence->input.after.size)
        return CLAIM_NONE;
    if (!evidence_claiming(evidence, evidence->readers, CLAIM_SAME_BYTES))
        return CLAIM_TRAPS;
    return is_of_one_family ? CLAIM_RUNS : CLAIM_NONE;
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
            input_append(controls,
                         (Input){bytes_cut(bytes_at(neighbours, i), answers.at[i].length)});
}

static Claim emulate(Judge *judge, const Bytes *instruction) {
    static const ClaimKind kinds[] = {
        [EXECUTION_RAN] = CLAIM_RUNS, [EXECUTION_UNDEFINED] = CLAIM_TRAPS};
    return (Claim){kinds[executor_try(judge->executor, instruction)], AUTHORITY_EXECUTION,
                   instruction->size, .name = setup_runner(judge->setup)};
}

static Claim *run_all(Judge *judge, const GArray *inputs) {
    const Setup *setup = judge->setup;
    Claim *claims = g_new0(Claim, inputs->len);
    for (size_t i = 0; is_emulated(setup) && i < inputs->len; i++)
        claims[i] = emulate(judge, &input_at(inputs, i)->bytes);
    g_autoptr(GArray) questions = question_array_new();
    for (size_t i = 0; i < inputs->len; i++)
        question_append(questions, (Question){input_at(inputs, i), .claim = &claims[i]});
    oracle_ask(&setup->oracles[ORACLE_PROCESSOR], questions, NULL);
    return claims;
}

void gather_executions(Judge *judge, JudgedBatch *judged) {
    g_autoptr(GPtrArray) disputed = g_ptr_array_new();
    g_autoptr(GArray) inputs = input_array_new();
    bool emulates = is_emulated(judge->setup);
    for (size_t i = 0; i < judged->count; i++) {
        Evidence *evidence = &judged->evidence[i];
        if (!is_open_dispute(judged, i) || (emulates && !heeded_claim(judged, i)))
            continue;
        g_ptr_array_add(disputed, evidence);
        Bytes bytes = evidence->input.bytes;
        if (emulates)
            bytes = bytes_cut(&bytes, evidence->of[first_decoder(evidence->readers)].answer.length);
        input_append(inputs, input_with(&evidence->input, bytes));
    }
    g_autofree Claim *claims = run_all(judge, inputs);
    g_autoptr(GArray) controls = input_array_new();
    g_autofree size_t *ends = g_new(size_t, disputed->len);
    for (size_t i = 0; i < disputed->len; i++) {
        size_t index = (size_t)((Evidence *)disputed->pdata[i] - judged->evidence);
        if (emulates && claims[i].kind != heeded_claim(judged, index))
            claims[i].kind = CLAIM_NONE;
        if (claims[i].kind == CLAIM_TRAPS)
            append_controls(judge, disputed->pdata[i], controls);
        ends[i] = controls->len;
    }
    g_autofree Claim *of_controls = run_all(judge, controls);
    for (size_t i = 0, next = 0; i < disputed->len; i++) {
        bool counts = claims[i].kind == CLAIM_RUNS;
        for (; next < ends[i]; next++)
            counts |= of_controls[next].kind == CLAIM_RUNS;
        for (size_t d = 0; counts && d < judged->decoders; d++)
            ((Evidence *)disputed->pdata[i])->of[d].claims[ORACLE_PROCESSOR] = claims[i];
    }
}
