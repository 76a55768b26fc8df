/* A dump of memory, as od, xxd, hexdump, objdump -s and gdb's x print it. Its rows end anywhere in
 * an instruction, so those that follow one another are one input. */
#pragma once

#include "base/place.h"
#include "input/hex.h"

/* If a dump starts on the line at `*at`, reads it and moves past it. If none does, `input` is
 * empty. After an error `*at` is on the line at fault. */
bool dump_read(const Notation *notation, const char **at, Bytes *input, Place *place,
               GError **error);
