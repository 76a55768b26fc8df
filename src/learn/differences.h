/* The stretches in which a sample differs from its nearest target, each with more or less of its
 * surroundings. */
#pragma once

#include "learn/proposals.h"

void propose_for_differences(const Samples *samples, const Sample *sample, GHashTable *proposals);
