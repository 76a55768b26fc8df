/* Optional bytes (section IV-A3): those whose removal takes away none or some of an instruction's
 * fields and alters no other. An architecture's prefix bytes are tried, and then the bytes after
 * them if a prefix word is left. */
#pragma once

#include "decode/worker_set.h"
#include "isa/isa.h"

typedef struct {
    Bytes input;
    const Answer *answer; /* the decoder's, for the input */
    unsigned optional;    /* result: how many bytes are optional */
    Bytes core;           /* result: the input without them */
} OptionalBytes;

void optional_bytes_find(const Isa *isa, WorkerSet *workers, size_t decoder,
                         OptionalBytes *subjects, size_t count);
