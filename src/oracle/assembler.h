/* The assemblers: finding them, and proving on a known instruction that they fit. */
#pragma once

#include "isa/isa.h"
#include "text/dialect.h"

/* In the order in which they are asked: the faster one first. */
typedef enum { ASSEMBLER_GNU, ASSEMBLER_LLVM, ASSEMBLER_KINDS } AssemblerKind;

typedef struct {
    const Isa *isa;
    AssemblerKind kind;
    char *path; /* NULL if this kind is absent */
    char *version;
    char **options;
    const char *preamble;
    const char *separator; /* follows each text, so that none affects the next */
    Dialect *dialect;
} Assembler;

typedef struct {
    Assembler of[ASSEMBLER_KINDS];
} Assemblers;

/* "gnu" or "llvm": its section in an architecture's file, and the decoder family that shares its
 * tables. */
const char *assembler_family(AssemblerKind kind);

/* "GNU as" or "llvm-mc". */
const char *assembler_title(AssemblerKind kind);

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
