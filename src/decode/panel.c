#include "decode/panel.h"

void panel_ask(Panel *panel, size_t decoder, const GArray *inputs, Answers *answers) {
    if (!panel->links[decoder])
        panel->links[decoder] =
            link_open(&panel->roster->at[decoder], panel->roster->timeout_seconds);
    link_decode(panel->links[decoder], (const Bytes *)inputs->data, inputs->len, answers);
    panel->decodes += inputs->len;
}

void panel_ask_all(Panel *panel, const GArray *inputs, AnswerTable *table) {
    for (size_t i = 0; i < panel->roster->count; i++)
        panel_ask(panel, i, inputs, &table->of[i]);
}

void panel_clear(Panel *panel) {
    for (size_t i = 0; i < MAX_DECODERS; i++)
        g_clear_pointer(&panel->links[i], link_close);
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
