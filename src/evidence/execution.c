/* The processor as a witness. That it runs an input is evidence by itself. That it refuses one is
 * evidence only if it runs another instruction of the same format: then neither a missing extension
 * nor privilege is the cause. */
#include "evidence/gather.h"
#include "text/format.h"
#include "worker/cpu_replies.h"

enum { CPU_TIMEOUT_SECONDS = 10 };

static void ask_cpu(Judge *judge, const GArray *inputs, Answers *answers) {
    if (!judge->cpu)
        judge->cpu = link_open(&judge->setup->cpu, CPU_TIMEOUT_SECONDS);
    link_decode(judge->cpu, (const Bytes *)inputs->data, inputs->len, answers);
}

static bool cpu_says(const Answer *answer, const char *reply) {
    return answer->kind == ANSWER_DECODED && g_str_equal(answer->text, reply);
}

/* Where processors are known to differ, this one cannot speak for the rest. */
static bool is_open_dispute(const JudgedBatch *judged, size_t index) {
    bool disputed = false;
    for (size_t d = 0; d < judged->decoders; d++) {
        const Ruling *ruling = &judged_rulings(judged, index)[d];
        if (ruling->ground == GROUND_AMBIGUOUS)
            return false;
        disputed |= ruling_verdict(ruling) == VERDICT_DISPUTED;
    }
    return disputed;
}

/* The rebuilt bytes if they differ, or else the input's neighbours of the same format. */
static void append_controls(Judge *judge, const Evidence *evidence, GArray *controls) {
    const Isa *isa = judge->setup->isa;
    size_t reference =
        evidence_best_reader(evidence, evidence_readers(evidence, judge->setup->roster.count));
    const DecoderEvidence *model = &evidence->of[reference];
    if (model->rebuilt.size && !took_trip(model, TRIP_EXACT)) {
        g_array_append_val(controls, model->rebuilt);
        return;
    }
    g_autoptr(GArray) neighbours = bytes_array_new();
    Bytes instruction = bytes_cut(&evidence->input, model->answer.length);
    append_neighbours(isa, &instruction, neighbours);
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&judge->workers, reference, neighbours, &answers);
    uint64_t format = format_hash(isa, model->answer.text);
    for (size_t i = 0; i < neighbours->len; i++)
        if (answers.at[i].length && format_hash(isa, answers.at[i].text) == format)
            g_array_append_vals(controls, bytes_at(neighbours, i), 1);
}

static bool runs_a_control(Judge *judge, const Evidence *evidence) {
    g_autoptr(GArray) controls = bytes_array_new();
    append_controls(judge, evidence, controls);
    g_auto(Answers) answers = {0};
    ask_cpu(judge, controls, &answers);
    for (size_t i = 0; i < controls->len; i++)
        if (cpu_says(&answers.at[i], CPU_REPLY_RUNS))
            return true;
    return false;
}

void gather_from_cpu(Judge *judge, JudgedBatch *judged) {
    g_autoptr(GPtrArray) disputed = g_ptr_array_new();
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < judged->count; i++) {
        if (is_open_dispute(judged, i)) {
            g_ptr_array_add(disputed, &judged->evidence[i]);
            g_array_append_val(inputs, judged->evidence[i].input);
        }
    }
    g_auto(Answers) answers = {0};
    ask_cpu(judge, inputs, &answers);
    for (size_t i = 0; i < disputed->len; i++) {
        Evidence *evidence = disputed->pdata[i];
        if (cpu_says(&answers.at[i], CPU_REPLY_RUNS)) {
            evidence->cpu = CPU_RUNS;
            evidence->cpu_length = answers.at[i].length;
        } else if (cpu_says(&answers.at[i], CPU_REPLY_UNDEFINED) &&
                   runs_a_control(judge, evidence)) {
            evidence->cpu = CPU_REFUSES;
        }
    }
}
