/* Replays stored answers, and judges those that have changed. */
#pragma once

#include "gate/answers.h"

/* Returns the object that docs/ci.md describes. With `updates`, every change is judged, and taken
 * into the file. `partners` is from pair_decoders(). */
json_t *recheck_answers(const Setup *setup, AnswerFile *file, const int *partners, bool updates);
