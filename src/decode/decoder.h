/* The decoders of one command: what each is called, and how its worker is started. */
#pragma once

#include "base/input.h"
#include "decode/health.h"
#include "text/own_dialect.h"

enum { MAX_DECODERS = 16 };

/* For a command or a user's adapter: their text is in GNU syntax. */
#define DEFAULT_DIALECT "gnu"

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
    char *dialect;           /* the name of its files in dialects/ */
    char *dialect_file;      /* the path of one that is for it alone, or NULL */
    OwnDialect *own_dialect; /* that file, once the decoder has started */
    char *syntax;            /* the only one that it prints, or NULL */
    char *version;           /* known once its worker has started */
    GPtrArray *command;      /* the worker and its settings; ends with NULL */
    bool strict;             /* it checks constraints that assemblers do not */
    char *first_words;       /* what its worker printed as it started */
    char *users_words;       /* the values from --decoder-option, between commas; may be NULL */
    size_t memory_mib;     /* how much it may take beyond what it starts with; 0 for the default */
    bool names_extensions; /* known once its worker has started */
    bool gives_details;    /* likewise */
    bool has_chosen_dialect;
    bool takes_any_setting;
    bool takes_address; /* these three are known once its worker has started */
    bool takes_context;
    bool marks_unpredictable;
    Health *health; /* NULL unless roster_watch() was called */
} Decoder;

static inline bool decoder_takes(const Decoder *decoder, const Input *input) {
    return (!input->address || decoder->takes_address) &&
           (!input->after.size || decoder->takes_context);
}

typedef struct {
    Decoder at[MAX_DECODERS];
    size_t count;
    double timeout_seconds;
    DecoderSet dispensable; /* those that nobody named; only until they have started */
} Roster;

/* With the settings that every decoder gets. The caller adds the family and the dialect. */
Decoder decoder_new(const char *name, const char *adapter, const char *worker, const Isa *isa);

void decoder_clear(Decoder *decoder);

/* NULL if it is not set. */
const char *decoder_setting(const Decoder *decoder, const char *key);
void decoder_set(Decoder *decoder, const char *key, const char *value);

/* A name must be fit for a folder, and for a list between commas. */
bool decoder_check_name(const char *name, GError **error);

void roster_clear(Roster *roster);

/* From now on, a decoder that fails on a large share of inputs is asked no more. */
void roster_watch(Roster *roster);

DecoderSet roster_broken(const Roster *roster);

/* The index of the decoder with this name, or -1. */
int roster_find(const Roster *roster, const char *name);

/* Takes the decoder over, even if it fails. */
bool roster_add(Roster *roster, Decoder *decoder, GError **error);

void roster_remove(Roster *roster, size_t index);

/* Appends "capstone, gnu and llvm". */
void roster_append_names(const Roster *roster, DecoderSet decoders, GString *text);

/* "capstone, gnu". */
char *roster_names(const Roster *roster);
