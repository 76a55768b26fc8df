/* Operands that one side shows and the other leaves out, because no bit encodes them. */
#pragma once

#include "learn/proposals.h"

void propose_implicit_operands(const Samples *samples, const Sample *sample, GHashTable *proposals);
