/* Tells a lenient acceptance from a bug. It is lenient if its text alone shows what makes the
 * encoding invalid, so that the decoder has only failed to enforce a constraint. */
#pragma once

#include "evidence/judge.h"

/* Returns a flag for each input and decoder of the batch. */
bool *find_lenient(Judge *judge, const JudgedBatch *judged);
