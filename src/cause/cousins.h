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
} Cousins;

/* Appends the likeliest, as Bytes. `most` is at most MOST_COUSINS_CHOSEN. */
void cousins_choose(Clinic *clinic, const Patient *patient, const Cousins *cousins, size_t most,
                    GArray *probes);
