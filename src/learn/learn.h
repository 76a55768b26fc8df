/* Learning a decoder's spelling from its answers. docs/dialects.md describes the method. */
#pragma once

#include "learn/dialect_file.h"

/* Fills in the lesson. Returns how many samples agreed without it. */
size_t learn_spelling(Lesson *lesson, Samples *samples, const Edits *edits);

/* How a decoder's texts for some ordinary instructions fare in a set-up. */
typedef struct {
    size_t texts;
    size_t agreeing;
    double distance; /* from the references' texts, as a share of their tokens */
} Fit;

Fit measure_fit(const Setup *setup, size_t decoder);
