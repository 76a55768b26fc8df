/* Which neighbours with other mnemonics are worth judging, to learn whether they share a fault. */
#pragma once

#include "cause/patient.h"

enum { MOST_COUSINS_CHOSEN = 24 };

/* From `first` to `end`: a patient's own input, then those neighbours, with everyone's answers. */
typedef struct {
    const Bytes *inputs;
    const AnswerTable *table;
    size_t first;
    size_t end;
    bool must_keep_operand; /* where the symptom lies in one */
} Cousins;

/* The decoder whose texts show which neighbours there are: the blamed one if it reads the input,
 * since the reference may know few of them. NO_REFERENCE if there is none. */
static inline int scout_of(const Patient *patient) {
    const Outcome *own = own_outcome(patient);
    return own->verdict == VERDICT_WRONG_TEXT ? (int)patient->decoder : own->reference;
}

/* Appends the likeliest, as Bytes. `most` is at most MOST_COUSINS_CHOSEN. */
void cousins_choose(Diagnoser *diagnoser, const Patient *patient, const Cousins *cousins,
                    size_t most, GArray *probes);
