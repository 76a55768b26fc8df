/* Trying a proposal on the samples, to learn whether it is spelling and how much it is worth. */
#pragma once

#include "learn/proposals.h"

/* The samples as a round of the search began. */
typedef struct {
    const Samples *samples;
    GHashTable *by_token; /* from a TokenId to the Samples whose texts have it */
    GPtrArray *everyone;
    HashSet right_formats;
    size_t wide_stems; /* in how many an entry must hold, to be no exception */
} Round;

Round round_new(const Samples *samples);
void round_clear(Round *round);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, round_clear)

/* By the distances of the first `count` samples from their targets. Sets `is_narrow`, and returns a
 * score, which is 0 if it is no spelling. */
double try_by_distance(const Round *round, Proposal *proposal, size_t count);

/* Lets the assemblers judge a few of each Proposal's results, and sets its `bonus`. */
void try_by_assembling(const Round *round, const GPtrArray *proposals);
