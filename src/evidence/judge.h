/* Judging: many inputs in; for each, its evidence and a ruling on every decoder. An input's result
 * does not depend on the others in its batch. */
#pragma once

#include "decode/worker_set.h"
#include "evidence/setup.h"
#include "verdict/ruling.h"

typedef struct RecentText RecentText;

/* One thread's workers and caches. */
typedef struct {
    const Setup *setup;
    WorkerSet workers;
    Link *cpu;
    GHashTable *acquaintances;
    Dialect *comparison; /* drops what chooses among equivalent encodings */
    RecentText *recent_texts;
    GString *buffer;
} Judge;

/* A batch of inputs, and all that is known about them. */
typedef struct {
    size_t count;
    size_t decoders;
    Evidence *evidence;
    DecoderEvidence *decoder_evidence;
    Ruling *rulings;
    AnswerTable answers;
    const char **echoes; /* what the decoder evidence point to */
    GStringChunk *strings;
    GHashTable *readings; /* from each distinct normalised text to its Reading */
} JudgedBatch;

Judge judge_new(const Setup *setup);
void judge_clear(Judge *judge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judge, judge_clear)

/* `inputs` holds Input. */
JudgedBatch *judge_inputs(Judge *judge, const GArray *inputs);

void judged_free(JudgedBatch *judged);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JudgedBatch, judged_free)

static inline Ruling *judged_rulings(const JudgedBatch *judged, size_t index) {
    return &judged->rulings[index * judged->decoders];
}

DecoderSet judged_correct_readers(const JudgedBatch *judged, size_t index);

/* A decoder's answer, normalised. The text lasts until the judge's next call. */
const char *judge_normalise(Judge *judge, size_t decoder, const Answer *answer);
