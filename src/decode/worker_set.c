#include "decode/worker_set.h"

static Link *link_to(WorkerSet *workers, size_t decoder) {
    if (!workers->links[decoder])
        workers->links[decoder] =
            link_open(&workers->roster->at[decoder], workers->roster->timeout_seconds);
    link_set_probing(workers->links[decoder], workers->is_probing);
    return workers->links[decoder];
}

static bool leave_out(const WorkerSet *workers, size_t decoder, size_t count, Answers *answers) {
    if (!has_decoder(workers->left_out, decoder))
        return false;
    answers_reset(answers, count);
    for (size_t i = 0; i < count; i++)
        answers->at[i] = (Answer){.text = "", .kind = ANSWER_NOT_ASKED};
    return true;
}

void worker_set_ask_bytes(WorkerSet *workers, size_t decoder, const GArray *inputs,
                          Answers *answers) {
    if (leave_out(workers, decoder, inputs->len, answers))
        return;
    link_decode(link_to(workers, decoder), (const Bytes *)inputs->data, inputs->len, answers);
    workers->decodes += inputs->len;
}

void worker_set_ask_all_bytes(WorkerSet *workers, const GArray *inputs, AnswerTable *table) {
    for (size_t i = 0; i < workers->roster->count; i++)
        worker_set_ask_bytes(workers, i, inputs, &table->of[i]);
}

void worker_set_ask(WorkerSet *workers, size_t decoder, const GArray *inputs, Answers *answers) {
    if (leave_out(workers, decoder, inputs->len, answers))
        return;
    workers->decodes +=
        link_ask(link_to(workers, decoder), (const Input *)inputs->data, inputs->len, answers);
}

void worker_set_ask_all(WorkerSet *workers, const GArray *inputs, AnswerTable *table) {
    for (size_t i = 0; i < workers->roster->count; i++)
        worker_set_ask(workers, i, inputs, &table->of[i]);
}

void worker_set_ask_extensions(WorkerSet *workers, size_t decoder, const GArray *inputs,
                               Answers *answers) {
    link_name_extensions(link_to(workers, decoder), (const Bytes *)inputs->data, inputs->len,
                         answers);
    workers->decodes += inputs->len;
}

/* A decoder that fails only here still gives its texts, so it is not broken. */
void worker_set_ask_details(WorkerSet *workers, size_t decoder, const GArray *inputs,
                            Answers *answers) {
    Link *link = link_to(workers, decoder);
    link_set_probing(link, true);
    link_describe(link, (const Input *)inputs->data, inputs->len, answers);
    workers->decodes += inputs->len;
}

void worker_set_clear(WorkerSet *workers) {
    for (size_t i = 0; i < MAX_DECODERS; i++)
        g_clear_pointer(&workers->links[i], link_close);
}

DecoderSet answer_table_accepters(const AnswerTable *table, size_t decoders, size_t index) {
    DecoderSet accepters = 0;
    for (size_t d = 0; d < decoders; d++)
        accepters |= table->of[d].at[index].length ? only_decoder(d) : 0;
    return accepters;
}

void answer_table_clear(AnswerTable *table) {
    for (size_t i = 0; i < MAX_DECODERS; i++)
        answers_clear(&table->of[i]);
}
