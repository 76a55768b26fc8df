/* A blamed answer while it is diagnosed. Each step takes many at once, to judge in large batches.
 */
#pragma once

#include "cause/diagnosis.h"

/* More than so many are only "a long run". */
enum { MOST_NAMED_PREFIXES = 3 };

typedef enum {
    TRIGGER_NONE,
    TRIGGER_IGNORED_PREFIX,   /* it changes the instruction, but not the decoder's answer */
    TRIGGER_CONFUSING_PREFIX, /* it changes the decoder's answer, but not the instruction */
} PrefixTrigger;

typedef enum {
    SCOPE_NARROW,   /* one or two mnemonics */
    SCOPE_WIDE,     /* neighbouring opcodes show it too */
    SCOPE_REGISTER, /* one register, whatever the instruction */
    SCOPE_BIT,      /* one named bit of the encoding, whatever the instruction */
    SCOPE_IDLE_BIT, /* the same, where the right text does not depend on that bit */
} Scope;

typedef struct {
    size_t decoder;
    Bytes input;
    const Outcome *outcomes; /* for `input` */
    Diagnosis *diagnosis;
    PrefixTrigger trigger;
    Bytes needed_prefixes; /* without any one of these, the fault is gone */
    uint8_t ignored_prefix;
    Scope scope;
    char scope_name[NAME_CAPACITY]; /* the first of its mnemonics, or the bit's name */
} Patient;

static inline const Outcome *own_outcome(const Patient *patient) {
    return &patient->outcomes[patient->decoder];
}

/* Drops prefixes, or makes them plainer, while the decoder stays wrong in the same way, and learns
 * whether one that is left is the trigger. `patients` holds Patient pointers. */
void shrink_prefixes(Diagnoser *diagnoser, const GPtrArray *patients);

/* Sets the scope of those whose fault is that of a named bit. */
void find_named_bits(Diagnoser *diagnoser, const GPtrArray *patients);

/* The same for one register. */
void find_faulty_registers(Diagnoser *diagnoser, const GPtrArray *patients);

/* Flips bits to learn how far the fault reaches. */
void find_scopes(Diagnoser *diagnoser, const GPtrArray *patients);
