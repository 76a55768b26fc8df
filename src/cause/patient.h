/* A blamed answer while it is diagnosed. Each step takes many at once, to judge in large batches.
 */
#pragma once

#include "cause/diagnosis.h"

typedef enum {
    TRIGGER_NONE,
    TRIGGER_IGNORED_PREFIX,   /* it changes the instruction, but not the decoder's answer */
    TRIGGER_CONFUSING_PREFIX, /* it changes the decoder's answer, but not the instruction */
} PrefixTrigger;

typedef enum {
    SCOPE_NARROW,   /* one or two mnemonics */
    SCOPE_WIDE,     /* neighbouring opcodes show it too */
    SCOPE_REGISTER, /* one register, whatever the instruction */
    SCOPE_BIT,      /* one bit of the encoding, whatever the instruction */
} Scope;

typedef struct {
    size_t decoder;
    Bytes input;
    const Outcome *outcomes; /* for `input` */
    Diagnosis *diagnosis;
    PrefixTrigger trigger;
    Bytes curing_prefixes; /* without any one of these, the answer is right */
    uint8_t ignored_prefix;
    Scope scope;
    char scope_name[NAME_CAPACITY]; /* the first of its mnemonics, or the bit's name */
} Patient;

static inline const Outcome *own_outcome(const Patient *patient) {
    return &patient->outcomes[patient->decoder];
}

/* Drops prefixes, or makes them plainer, while the decoder stays wrong in the same way, and learns
 * whether one that is left is the trigger. `patients` holds Patient pointers. */
void shrink_prefixes(Clinic *clinic, const GPtrArray *patients);

/* Gives SCOPE_BIT to those whose fault is that of a named bit. */
void find_ignored_bits(Clinic *clinic, const GPtrArray *patients);

/* Flips bits to learn how far the fault reaches. */
void find_scopes(Clinic *clinic, const GPtrArray *patients);
