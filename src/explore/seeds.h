/* Where a search starts, and the randomness that belongs to each input. */
#pragma once

#include "base/random.h"
#include "explore/strategy.h"

/* Random seeds take one task; a corpus may take many. */
size_t seed_task_count(const Exploration *exploration);

/* A task's part of the corpus, or random inputs drawn until `wanted` decode. Adds the draws that it
 * does not return to *generated. */
GArray *seeds_for_task(const Exploration *exploration, WorkerSet *workers, size_t task,
                       size_t wanted, uint64_t *generated);

Random random_for(const Exploration *exploration, const Bytes *input);

/* Lengthened to the longest instruction, so that a mutant can grow. */
Bytes padded_for(const Exploration *exploration, Bytes input);
