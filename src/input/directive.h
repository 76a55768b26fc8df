/* A line of an assembler's directives, as one input: `.byte 0x48; .byte 0x89, 0xe5`. */
#pragma once

#include "input/hex.h"

/* Whether the line starts with a directive that makes bytes from numbers. */
bool directive_starts(const char *line);

bool directive_parse(const Notation *notation, const char *line, Bytes *input, GError **error);
