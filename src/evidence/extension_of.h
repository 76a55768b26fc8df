#pragma once

#include "evidence/judge.h"

/* The extension of each of a decoder's answers, under the name that coverage gives it. An entry is
 * NULL for a base instruction. The names last as long as the program. */
const char **extensions_of(Judge *judge, size_t decoder, const GArray *inputs,
                           const Answers *answers);
