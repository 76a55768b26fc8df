/* One thread's workers, one for each decoder of a roster. They start when first asked, and take
 * turns, so that a panel keeps one core busy. */
#pragma once

#include "decode/link.h"

typedef struct {
    const Roster *roster;
    Link *links[MAX_DECODERS];
    uint64_t decodes;
} Panel;

/* Several decoders' answers to the same inputs. A zeroed value is empty. */
typedef struct {
    Answers of[MAX_DECODERS];
} AnswerTable;

/* `inputs` holds Bytes. */
void panel_ask(Panel *panel, size_t decoder, const GArray *inputs, Answers *answers);
void panel_ask_all(Panel *panel, const GArray *inputs, AnswerTable *table);

/* Ends the workers. */
void panel_clear(Panel *panel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Panel, panel_clear)

/* Of the first `decoders`, those that gave a text for an input. */
DecoderSet answer_table_accepters(const AnswerTable *table, size_t decoders, size_t index);

void answer_table_clear(AnswerTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AnswerTable, answer_table_clear)
