/* Cuts stretches of machine code into instructions, by the lengths that the decoders give. */
#pragma once

#include "decode/worker_set.h"
#include "input/corpus.h"
#include "isa/isa.h"

/* Code that starts with an instruction, and that no symbol divides. */
typedef struct {
    const uint8_t *code;
    size_t size;
    Place place;
} Stretch;

/* The most bytes of code that may be cut. At their own addresses, no two instructions are the same
 * input, so each takes memory. */
static inline size_t boundaries_limit(const Corpus *corpus) {
    return corpus->has_own_addresses ? 32 << 20 : 256 << 20;
}

/* Adds each distinct input, with the first place where it lies. Returns how many bytes at the
 * stretches' ends were too few for an instruction. */
size_t boundaries_cut(const Isa *isa, WorkerSet *workers, const GArray *stretches, Corpus *corpus);
