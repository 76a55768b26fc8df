/* What becomes of an input under each decoder, reduced to what tells causes apart. Diagnosing a
 * finding asks for the outcomes of inputs near it, so they are cached. */
#pragma once

#include "cause/symptom.h"
#include "verdict/judge.h"

enum { NO_GUIDE = -1 };

typedef struct {
    Verdict verdict;
    Symptom symptom;
    char stem[NAME_CAPACITY];     /* the instruction's mnemonic, without size or condition */
    char own_stem[NAME_CAPACITY]; /* for a wrong text, that of its mnemonic; or else `stem` */
    uint64_t format;              /* of the decoder's own text; 0 if it gave none */
    uint64_t wording;             /* the hash of that text, normalised */
    uint64_t mnemonic;            /* and of its mnemonic */
    int guide;                    /* the decoder that best shows what the input is */
    unsigned length;              /* the most bytes that any decoder took */
    bool is_canonical;            /* an assembler gives just these bytes for the guide's text */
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
} Clinic;

Clinic clinic_new(Judge *judge);
void clinic_clear(Clinic *clinic);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clinic, clinic_clear)

/* Empties the cache if it is large. Outcomes last until this is next called. */
void clinic_tidy(Clinic *clinic);

/* The outcomes of a judged input, one for each decoder. */
const Outcome *outcomes_from_docket(Clinic *clinic, const Docket *docket, size_t index);

/* Judges, in one batch, those inputs whose outcomes are not known yet. */
void outcomes_learn(Clinic *clinic, const GArray *inputs);

/* The input must have been learnt. */
const Outcome *outcomes_of(const Clinic *clinic, const Bytes *input);

/* It lasts until the clinic's buffer is next used. */
const char *prefix_name(Clinic *clinic, uint8_t prefix);

/* The stem of a decoder's text. */
void stem_of(Clinic *clinic, const char *text, char stem[NAME_CAPACITY]);

bool share_stem(Clinic *clinic, const char *one, const char *other);

static inline bool fail_alike(const Outcome *one, const Outcome *other) {
    return one->verdict == other->verdict && one->symptom.kind == other->symptom.kind;
}
