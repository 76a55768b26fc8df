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

/* Adds each distinct input, with the first place where it lies. */
void boundaries_cut(const Isa *isa, WorkerSet *workers, const GArray *stretches, Corpus *corpus);
