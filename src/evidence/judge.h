/* One thread's means of judging, and the batch that it fills in. */
#pragma once

#include "decode/worker_set.h"
#include "details/batch.h"
#include "evidence/setup.h"
#include "execute/executor.h"
#include "verdict/ruling.h"

typedef struct RecentText RecentText;

typedef struct {
    const Setup *setup;
    WorkerSet workers;
    Executor *executor;   /* NULL without --execute */
    GHashTable *supports; /* what support.c has concluded */
    GHashTable *contexts; /* from the hash of a context's bytes to its text, or to NULL */
    RecentText *recent_texts;
    GString *buffer;
} Judge;

/* A batch of inputs, and all that is known about them. */
typedef struct {
    size_t count;
    size_t decoders;
    Evidence *evidence;
    Ruling *rulings;
    DetailBatch *details; /* NULL until it is diagnosed under --details */
    /* What the evidence points to: */
    DecoderEvidence *decoder_evidence;
    AnswerTable answers;
    const char **redecoded;
    GStringChunk *strings;
} JudgedBatch;

Judge judge_new(const Setup *setup);
void judge_clear(Judge *judge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judge, judge_clear)

/* A decoder's answer at an address, normalised. The text lasts until the judge's next call. */
const char *judge_normalise(Judge *judge, size_t decoder, const Answer *answer, uint64_t address);

/* A normalised text without what chooses among equivalent encodings. It lasts as long. */
const char *judge_comparable(Judge *judge, const char *normal);

void judged_free(JudgedBatch *judged);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JudgedBatch, judged_free)

static inline Ruling *judged_rulings(const JudgedBatch *judged, size_t index) {
    return &judged->rulings[index * judged->decoders];
}

static inline DecoderSet judged_correct_readers(const JudgedBatch *judged, size_t index) {
    return rulings_with(judged_rulings(judged, index), judged->evidence[index].readers,
                        VERDICT_CORRECT);
}
