/* What every libFuzzer target includes. */
#pragma once

#include "isa/isa.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Called once, before the first input. */
void target_prepare(void);

/* Ends the program if the architecture does not load. */
Isa *target_isa(const char *name, const char *syntax);

/* Writes a file in the target's own folder, and returns its path. */
char *target_file(const char *name, const void *data, size_t size);

/* Whether a data file may name a file outside its folder, which a fuzzer must not open. */
bool target_reaches_out(const uint8_t *data, size_t size);

/* A parser gives its result or a message, and never both. */
void target_check_outcome(bool succeeded, const GError *error);
