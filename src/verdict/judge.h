/* Judging: many inputs in; for each, its evidence and a ruling on every decoder. An input's result
 * does not depend on the others in its batch. */
#pragma once

#include "decode/panel.h"
#include "verdict/ruling.h"
#include "verdict/setup.h"

typedef struct RecentText RecentText;

/* One thread's workers and caches. */
typedef struct {
    const Setup *setup;
    Panel panel;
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
    Testimony *testimonies;
    Ruling *rulings;
    AnswerTable answers;
    const char **echoes; /* what the testimonies point to */
    GStringChunk *strings;
    GHashTable *readings; /* from each distinct normalised text to its Reading */
} Docket;

Judge judge_new(const Setup *setup);
void judge_clear(Judge *judge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judge, judge_clear)

/* `inputs` holds Bytes. */
Docket *judge_inputs(Judge *judge, const GArray *inputs);

void docket_free(Docket *docket);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Docket, docket_free)

static inline Ruling *docket_rulings(const Docket *docket, size_t index) {
    return &docket->rulings[index * docket->decoders];
}

DecoderSet docket_correct_readers(const Docket *docket, size_t index);

/* A decoder's answer, normalised. The text lasts until the judge's next call. */
const char *judge_normalise(Judge *judge, size_t decoder, const Answer *answer);
