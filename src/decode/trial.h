/* What a run learns of its decoders from the architecture's known instruction. */
#pragma once

#include "decode/decoder.h"

typedef struct {
    DecoderSet decoding; /* they decode it */
    DecoderSet slow;     /* too slow to explore with, unless all are; or set to `explores=no` */
} Trial;

Trial trial_run(const Roster *roster, const Isa *isa);
