/* The decoders of one command: what each is called, and how its worker is started. */
#pragma once

#include "base/bytes.h"

enum { MAX_DECODERS = 16 };

/* Bit i stands for decoder i. */
typedef uint32_t DecoderSet;

static inline DecoderSet only_decoder(size_t index) {
    return (DecoderSet)1 << index;
}

static inline bool has_decoder(DecoderSet set, size_t index) {
    return set >> index & 1;
}

static inline DecoderSet all_decoders(size_t count) {
    return only_decoder(count) - 1;
}

/* The set must not be empty. */
static inline size_t first_decoder(DecoderSet set) {
    return (size_t)__builtin_ctz(set);
}

#define FOR_EACH_DECODER(index, set)                                                               \
    for (size_t index##_rest = (set), (index) = 0;                                                 \
         index##_rest && ((index) = first_decoder((DecoderSet)index##_rest), true);                \
         index##_rest &= index##_rest - 1)

typedef struct {
    char *name; /* as the user typed it */
    char *adapter;
    char *family;
    char *version;      /* known once its worker has started */
    GPtrArray *command; /* the worker and its settings; ends with NULL */
    bool strict;        /* it checks constraints that assemblers do not */
} Decoder;

typedef struct {
    Decoder at[MAX_DECODERS];
    size_t count;
    double timeout_seconds;
} Roster;

void decoder_clear(Decoder *decoder);

void roster_clear(Roster *roster);

/* The index of the decoder with this name, or -1. */
int roster_find(const Roster *roster, const char *name);

/* Takes the decoder over, even if it fails. */
bool roster_add(Roster *roster, Decoder *decoder, GError **error);
