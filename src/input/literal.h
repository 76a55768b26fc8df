/* One input as Python or C writes it: b'\x0f(\xc1', bytes([15, 40, 193]), or
 * `const uint8_t code[] = {0x0f, 0x28, 0xc1};`. Hex in quotes or brackets belongs here too. */
#pragma once

#include "input/hex.h"

bool literal_starts(const char *line);

/* Reads the literal on the line at `*at`, and moves past its last line. */
bool literal_read(const Notation *notation, const char **at, Bytes *input, GError **error);
