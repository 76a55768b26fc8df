/* Filtering for new inputs (section IV-A3): an input passes if a decoder gives it a format string
 * that this decoder has not given before, with at most two optional bytes. */
#pragma once

#include "base/hash_set.h"
#include "explore/novelty.h"
#include "explore/strategy.h"

enum { MOST_OPTIONAL_BYTES = 2 };

typedef struct {
    Novelty novelty;
    DecoderSet fresh; /* the decoders for which it is new */
    DecoderSet bare;  /* those of them that see no optional byte */
    DecoderSet roomy; /* those of them for which another optional byte would fit */
    uint64_t outline; /* a hash of its first byte and its outline, if that is a prefix; or 0 */
} Candidate;

/* Gives the inputs to every decoder, and harvests a Candidate for each that passes. An input with
 * optional bytes is preceded by its core, so that the core is the one that gets labelled. */
Harvest filter_new_inputs(const Exploration *exploration, const HashSet *seen, WorkerSet *workers,
                          const GArray *inputs);
