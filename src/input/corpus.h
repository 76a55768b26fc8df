/* The user's own inputs, each with its place in a program if that is known. */
#pragma once

#include "base/input.h"
#include "base/place.h"

typedef struct {
    GArray *inputs; /* of Input */
    GArray *places; /* of Place, one for each input */
    GStringChunk *symbols;
    bool has_own_addresses; /* an input lies at its place, and not at 0 */
} Corpus;

Corpus *corpus_new(void);
void corpus_free(Corpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corpus, corpus_free)

/* `place` may be NULL. Its symbol must come from corpus_keep_symbol(). */
void corpus_add(Corpus *corpus, const Bytes *bytes, const Place *place);

/* The input that corpus_add() makes of these. */
static inline Input corpus_input_for(const Corpus *corpus, const Bytes *bytes, const Place *place) {
    return (Input){*bytes, .address = place && corpus->has_own_addresses ? place->address : 0};
}

/* A copy that lasts as long as the corpus, and is safe for terminals and JSON. */
const char *corpus_keep_symbol(Corpus *corpus, const char *name);

typedef bool InputTest(const Bytes *input, const void *context);

/* Keeps the inputs that pass the test, and of equal ones the first. */
void corpus_keep_distinct(Corpus *corpus, InputTest *passes, const void *context);

/* Of its inputs, in their order. */
char *corpus_checksum(const Corpus *corpus);

static inline Place *corpus_place(const Corpus *corpus, size_t index) {
    return &g_array_index(corpus->places, Place, index);
}
