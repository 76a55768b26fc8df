/* One thread's workers, one for each decoder of a roster. They start when first asked, and take
 * turns, so that a worker set keeps one core busy. */
#pragma once

#include "decode/link.h"

typedef struct {
    const Roster *roster;
    Link *links[MAX_DECODERS];
    uint64_t decodes;
    DecoderSet left_out; /* for now, these answer ANSWER_NOT_ASKED */
    bool is_probing;     /* see link_set_probing() */
} WorkerSet;

/* Several decoders' answers to the same inputs. A zeroed value is empty. */
typedef struct {
    Answers of[MAX_DECODERS];
} AnswerTable;

/* `inputs` holds Input. A decoder that cannot take one answers ANSWER_NOT_ASKED. */
void worker_set_ask(WorkerSet *workers, size_t decoder, const GArray *inputs, Answers *answers);
void worker_set_ask_all(WorkerSet *workers, const GArray *inputs, AnswerTable *table);

/* The same for plain inputs, as Bytes. A search asks millions, and those are half the size. */
void worker_set_ask_bytes(WorkerSet *workers, size_t decoder, const GArray *inputs,
                          Answers *answers);
void worker_set_ask_all_bytes(WorkerSet *workers, const GArray *inputs, AnswerTable *table);

/* `inputs` holds Bytes. See link_name_extensions(). */
void worker_set_ask_extensions(WorkerSet *workers, size_t decoder, const GArray *inputs,
                               Answers *answers);

/* `inputs` holds Input. See link_describe(). */
void worker_set_ask_details(WorkerSet *workers, size_t decoder, const GArray *inputs,
                            Answers *answers);

/* Ends the workers. */
void worker_set_clear(WorkerSet *workers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkerSet, worker_set_clear)

/* Of the first `decoders`, those that gave a text for an input. */
DecoderSet answer_table_accepters(const AnswerTable *table, size_t decoders, size_t index);

void answer_table_clear(AnswerTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AnswerTable, answer_table_clear)
