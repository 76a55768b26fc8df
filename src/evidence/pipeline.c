#include "evidence/pipeline.h"

#include "evidence/gather.h"
#include "verdict/decide.h"

static void *context_key(const Input *input) {
    return GSIZE_TO_POINTER(bytes_hash(&input->after, 0));
}

static JudgedBatch *judged_new(const Judge *judge, const GArray *inputs) {
    size_t decoders = judge->setup->roster.count;
    JudgedBatch *judged = g_new(JudgedBatch, 1);
    *judged = (JudgedBatch){
        .count = inputs->len,
        .decoders = decoders,
        .evidence = g_new(Evidence, inputs->len),
        .decoder_evidence = g_new0(DecoderEvidence, inputs->len * decoders),
        .rulings = g_new(Ruling, inputs->len * decoders),
        .strings = g_string_chunk_new(1 << 16),
    };
    for (size_t i = 0; i < inputs->len; i++) {
        const Input *input = input_at(inputs, i);
        judged->evidence[i] = (Evidence){*input, &judged->decoder_evidence[i * decoders]};
        if (input->after.size)
            judged->evidence[i].context = g_hash_table_lookup(judge->contexts, context_key(input));
    }
    return judged;
}

static void decide_all(const Judge *judge, JudgedBatch *judged) {
    for (size_t i = 0; i < judged->count; i++)
        decide(&judge->setup->families, &judged->evidence[i], judged_rulings(judged, i));
}

static JudgedBatch *judge_once(Judge *judge, const GArray *inputs) {
    JudgedBatch *judged = judged_new(judge, inputs);
    worker_set_ask_all(&judge->workers, inputs, &judged->answers);
    gather_reassemblies(judge, judged);
    gather_overruns(judge, judged);
    gather_redecodes(judge, judged);
    gather_support(judge, judged);
    gather_extension_names(judge, judged);
    decide_all(judge, judged);
    return judged;
}

static JudgedBatch *judge_in_known_contexts(Judge *judge, const GArray *inputs) {
    JudgedBatch *judged = judge_once(judge, inputs);
    g_autoptr(GArray) rests = rests_of_disputes(judged);
    if (rests->len) {
        g_autoptr(JudgedBatch) of_rests = judge_once(judge, rests);
        rests_take_rulings(judge, judged, of_rests);
    }
    if (judge->setup->oracles[ORACLE_PROCESSOR].source || judge->executor) {
        gather_executions(judge, judged);
        decide_all(judge, judged);
    }
    return judged;
}

/* An assembler is told a context by a text that gives its bytes back: `it eq` for 08bf. */
static void learn_contexts(Judge *judge, const GArray *inputs) {
    g_autoptr(GArray) unknown = input_array_new();
    for (size_t i = 0; i < inputs->len; i++) {
        const Input *input = input_at(inputs, i);
        if (input->after.size && !g_hash_table_contains(judge->contexts, context_key(input))) {
            g_hash_table_insert(judge->contexts, context_key(input), NULL);
            input_append(unknown, (Input){input->after});
        }
    }
    g_autoptr(JudgedBatch) judged = unknown->len ? judge_in_known_contexts(judge, unknown) : NULL;
    for (size_t i = 0; i < unknown->len; i++) {
        const Evidence *evidence = &judged->evidence[i];
        DecoderSet exact = evidence_claiming(evidence, evidence->readers, CLAIM_SAME_BYTES);
        if (exact)
            g_hash_table_insert(
                judge->contexts, context_key(&(Input){.after = evidence->input.bytes}),
                g_strdup(evidence->of[evidence_best_reader(evidence, exact)].normal));
    }
}

JudgedBatch *judge_inputs(Judge *judge, const GArray *inputs) {
    learn_contexts(judge, inputs);
    return judge_in_known_contexts(judge, inputs);
}
