/* How well a set-up suits a decoder's texts for random instructions. */
#pragma once

#include "evidence/setup.h"

typedef struct {
    size_t texts;
    size_t assembling;
    char example[80]; /* the shortest with operands that does not */
} Fit;

/* It needs no other decoder, but passes over what those reject. */
Fit measure_assembling(const Setup *setup, size_t decoder);

/* From the references' texts, as a share of the tokens. */
double measure_distance(const Setup *setup, size_t decoder);
