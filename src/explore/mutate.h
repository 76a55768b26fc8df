/* The four mutations of section IV-A2, and more. Each appends Bytes to `mutants`. */
#pragma once

#include "base/random.h"
#include "explore/labels.h"

/* Flips each structural bit, and each pair of them. */
void mutate_structure(const BitMap *map, GArray *mutants);

/* Gives each field a random value, all zeros and all ones; then gives all fields random values. */
void mutate_fields(const BitMap *map, Random *random, GArray *mutants);

/* Like mutate_structure(), but it takes reserved bits and the mnemonic's for structural too. */
void mutate_widely(const BitMap *map, GArray *mutants);

/* At a corner, each operand is all zeros or all ones. The first corner has only zeros, and the last
 * only ones. Operands past the fourth go with earlier ones. */
unsigned bit_map_corner_count(const BitMap *map);
BitMap bit_map_at_corner(const BitMap *map, unsigned corner);

/* Flips each bit alone, but for the inner bits of an immediate. */
void mutate_singly(const BitMap *map, GArray *mutants);
