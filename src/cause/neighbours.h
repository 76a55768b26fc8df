/* The fixed neighbourhoods of an input, in which a fault's reach is sought. */
#pragma once

#include "isa/isa.h"

typedef enum {
    ONE_BIT,
    TWO_BITS,
    ONE_BYTE,
    OTHER_HEAD, /* as ONE_BYTE, and also without the bytes before the changed one */
} Reach;

/* Appends the instruction, then its neighbours, all padded. Its prefixes stay as they are. */
void neighbours_append(const Isa *isa, const Bytes *instruction, Reach reach, GArray *neighbours);
