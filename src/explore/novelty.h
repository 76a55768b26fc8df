/* What makes an input new. */
#pragma once

#include "decode/worker_set.h"
#include "isa/isa.h"

typedef struct {
    /* For each decoder, a hash of its name's place and its format string; 0 for a rejection. A
     * crash is new wherever the other decoders' formats are. */
    uint64_t of[MAX_DECODERS];
    uint64_t joint; /* all of them together: the input's format */
    Bytes input;    /* cut to the longest length consumed, where that changes no answer */
    bool decodes;   /* some decoder did more than reject it */
} Novelty;

void novelty_of(const Isa *isa, size_t decoders, const AnswerTable *table, size_t index,
                const Bytes *input, Novelty *novelty);
