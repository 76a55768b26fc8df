/* The four mutations of section IV-A2. Each appends Bytes to `mutants`. */
#pragma once

#include "base/random.h"
#include "explore/labels.h"

/* Flips each structural bit, and each pair of them. */
void mutate_structure(const BitMap *map, GArray *mutants);

/* Gives each field a random value, all zeros and all ones; then gives all fields random values. */
void mutate_fields(const BitMap *map, Random *random, GArray *mutants);
