/* What becomes of an input under each decoder, reduced to what tells causes apart. Diagnosing a
 * finding asks for the outcomes of inputs near it, so they are cached. */
#pragma once

#include "cause/symptom.h"
#include "evidence/pipeline.h"

enum { NO_REFERENCE = -1 };

typedef struct {
    Verdict verdict;
    Symptom symptom;
    char stem[NAME_CAPACITY];     /* the instruction's mnemonic, without size or condition */
    char own_stem[NAME_CAPACITY]; /* for a wrong text, that of its mnemonic; or else `stem` */
    uint64_t format;              /* of the decoder's own text; 0 if it gave none */
    uint64_t wording;             /* the hash of that text, normalised */
    uint64_t mnemonic;            /* and of its mnemonic */
    int reference;                /* the decoder that best shows what the input is */
    unsigned length;              /* the most bytes that any decoder took */
    bool is_canonical;            /* an assembler gives just these bytes for the reference's text */
    bool steers;                  /* it is a branch, or its error is in an address */
} Outcome;

/* One thread's means of diagnosis. */
typedef struct {
    Judge *judge;
    const Isa *isa;
    Dialect *likeness;     /* evens out harmless differences between decoders' texts */
    Dialect *stems;        /* cuts a mnemonic to its stem */
    Dialect *prefix_names; /* from a prefix byte's hex to its name */
    Dialect *bit_names;    /* from a bit's place to its name */
    Dialect *phrases;      /* rewords a symptom */
    Pattern *control_flow;
    uint8_t plainest[256]; /* for each prefix byte, the lowest that has its name */
    void *named_bits[256]; /* for each first byte, once they are needed */
    GHashTable *outcomes;
    GString *buffer;
} Diagnoser;

Diagnoser diagnoser_new(Judge *judge);
void diagnoser_clear(Diagnoser *diagnoser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnoser, diagnoser_clear)

/* Empties the cache if it is large. Outcomes last until this is next called. */
void diagnoser_tidy(Diagnoser *diagnoser);

/* The outcomes of a judged input, one for each decoder. */
const Outcome *outcomes_from_judged(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index);

/* Judges, in one batch, those inputs whose outcomes are not known yet. */
void outcomes_learn(Diagnoser *diagnoser, const GArray *inputs);

/* The input must have been learnt. */
const Outcome *outcomes_of(const Diagnoser *diagnoser, const Bytes *input);

/* It lasts until the diagnoser's buffer is next used. */
const char *prefix_name(Diagnoser *diagnoser, uint8_t prefix);

/* The stem of a decoder's text. */
void stem_of(Diagnoser *diagnoser, const char *text, char stem[NAME_CAPACITY]);

bool share_stem(Diagnoser *diagnoser, const char *one, const char *other);

static inline bool fail_alike(const Outcome *one, const Outcome *other) {
    return one->verdict == other->verdict && one->symptom.kind == other->symptom.kind;
}
