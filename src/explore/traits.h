/* With prefixes, the formats are the product of three things that decoders handle apart: the
 * instruction, its address and its prefixes. A fault lies in one or two of them, so a new format is
 * judged only if it has a new trait, which is a hash of no more than that. */
#pragma once

#include "decode/worker_set.h"
#include "explore/outline.h"

enum { MOST_TRAITS = MAX_DECODERS + 2 };

typedef struct {
    uint64_t at[MOST_TRAITS];
    size_t count;
} Traits;

/* `outlines` has one for each decoder. `variation` tells how the input came from its parent, as
 * far as that may matter. */
Traits traits_of(const Isa *isa, size_t decoders, const AnswerTable *table, size_t index,
                 const Bytes *instruction, const Outline *outlines, uint64_t variation);
