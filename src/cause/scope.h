/* The search's last steps: how far a fault reaches. */
#pragma once

#include "cause/search.h"

/* Settles each finding by a named field, by one value, or by the mnemonics that have its fault. */
void scope_findings(Diagnoser *diagnoser, const GPtrArray *findings);
