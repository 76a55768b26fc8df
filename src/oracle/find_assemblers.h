/* Finding the assemblers, and proving on a known instruction that they fit. */
#pragma once

#include "oracle/assembler.h"

/* The installed program of a kind, or NULL. */
char *assembler_locate(const Isa *isa, AssemblerKind kind);

/* The first line of a program's --version that holds a number; NULL if there is none. */
char *assembler_version(const char *path);

/* How to get an absent assembler. */
char *assembler_advice(const Isa *isa, AssemblerKind kind);

/* Finds the assemblers and checks each. `chosen` replaces the one of its kind, and `options`,
 * between commas, are added to its own. Either may be NULL. Fails if there is no assembler. */
bool assemblers_find(Assemblers *assemblers, const Isa *isa, const char *chosen,
                     const char *options, GError **error);

void assemblers_clear(Assemblers *assemblers);
