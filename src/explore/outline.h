/* A format without what every instruction shares: its prefixes and, where those multiply the
 * formats anyway, the form of its address. The full strategy mutates one input of each outline. */
#pragma once

#include "isa/isa.h"

typedef struct {
    uint64_t whole;
    uint64_t family;   /* only the mnemonic and the number of operands */
    uint64_t address;  /* the form that `whole` leaves out; 0 if there is none */
    uint64_t prefixes; /* how many words stand before the mnemonic, and whether it is malformed */
} Outline;

/* `whole` and `family` are 0 for a text that is only prefixes. */
Outline outline_of(const Isa *isa, const char *text);
