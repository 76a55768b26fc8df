/* Learning a decoder's spelling from its answers. docs/dialects.md describes the method. */
#pragma once

#include "learn/dialect_file.h"

/* Fills in the lesson. Returns how many samples agreed without it. */
size_t learn_spelling(Lesson *lesson, Samples *samples, const Edits *edits);
