/* The search's first steps: what a fault needs besides its instruction. */
#pragma once

#include "cause/search.h"

/* Takes from each finding the address, the context and the prefixes that its fault does without.
 * What is left of them may be its trigger. */
void simplify_findings(Diagnoser *diagnoser, const GPtrArray *findings);
