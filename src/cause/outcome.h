/* What becomes of an input under one decoder, reduced to what tells causes apart. The search asks
 * for the outcomes of many inputs near each finding, so they are cached. */
#pragma once

#include "cause/diagnoser.h"

typedef struct {
    Verdict verdict;
    uint64_t reading; /* a hash of its text, but for a target; 0 if it gave none */
    uint64_t format;  /* and of its format, if it is under test */
    unsigned length;  /* the most bytes that any decoder took */
    /* The rest is for a decoder that is under test and is blamed; a disputed text has `own_stem`.
     */
    Difference difference;
    DecoderSet right;     /* the readers whose texts are right */
    size_t reference;     /* the one most like it; if there is none, any reader, or itself */
    size_t rival;         /* itself; or if it is the reference, a decoder that rejects the input */
    const char *stem;     /* the reference's; empty if there is no reader */
    const char *own_stem; /* for a wrong text, its own; or else `stem` */
    bool is_canonical;    /* an assembler gives just these bytes for the reference's text */
} Outcome;

/* The symptom, if the ruling states it in full, so that there is nothing to search for. */
bool symptom_of_ground(const Evidence *evidence, size_t decoder, const Ruling *ruling,
                       Symptom *symptom);

/* The outcomes of a judged input, one for each decoder. */
const Outcome *outcomes_from_judged(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index);

/* Judges, in one batch, those inputs whose outcomes are not known yet. */
void outcomes_learn(Diagnoser *diagnoser, const GArray *inputs);

/* The input must have been learnt. */
const Outcome *outcomes_of(const Diagnoser *diagnoser, const Input *input);
