/* The instructions that a baseline holds a decoder to: one right input for each mnemonic. */
#pragma once

#include "gate/known.h"

/* Adds those of a run to what is known from it. */
void kept_from_run(Store *store, Known *known);

/* Returns the Kept of the paired decoders, under their indexes in today's roster. A library that
 * has none is still held to the architecture's known instruction. */
GArray *kept_today(const Setup *setup, const Known *known, const int *partners);

/* For each, whether it is now rejected. */
bool *kept_find_lost(const Setup *setup, const GArray *kept);

/* Those under test that gave no text in the whole run, nor for the known instruction. */
DecoderSet silent_decoders(const Setup *setup, Store *store);
