/* An instruction again: at other addresses if it depends on its address, and after a context if its
 * architecture has any. One instruction stands for all of its form. */
#pragma once

#include "explore/strategy.h"

enum { MOST_PLACEMENTS = 4 };

typedef struct {
    Admission original;
    size_t index;                  /* of its answers at address 0 */
    Admission at[MOST_PLACEMENTS]; /* result: their keys are equal for instructions of one form */
    size_t count;
} Placements;

/* Finds none where no decoder under test can be told an address or a context. */
void placements_find(const Exploration *exploration, WorkerSet *workers, const AnswerTable *plain,
                     Placements *subjects, size_t count);
