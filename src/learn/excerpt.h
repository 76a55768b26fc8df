/* Making an entry from a stretch in which a sample's text and its target differ. */
#pragma once

#include "learn/proposals.h"

typedef struct {
    const Samples *samples;
    const Sample *sample;
    Tokens own;
    Tokens target;
    Alignment steps;
} Comparison;

/* What else becomes a slot, besides the numbers and registers that both sides have. */
typedef enum {
    SLOTS_PLAIN,
    SLOTS_MNEMONIC,
    SLOTS_DIGITS,  /* of a foreign word: r5 for x5 */
    SLOTS_STEM,    /* of a foreign word: addx for add */
    SLOTS_ADDRESS, /* where the target has an offset from a register that the text leaves out */
    SLOT_CHOICES,
} SlotChoice;

typedef struct {
    size_t first; /* of the steps */
    size_t end;
    size_t gap_first; /* these steps become ANY, if there are some */
    size_t gap_end;
    unsigned parts;
    bool is_at_start;
    bool is_at_end;
} Excerpt;

/* Proposes nothing if the choice makes no slot, or if the entry could mend a bug. Returns whether
 * it did. */
bool propose_excerpt(const Comparison *comparison, const Excerpt *excerpt, SlotChoice choice,
                     GHashTable *proposals);
