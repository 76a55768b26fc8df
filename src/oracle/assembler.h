/* An assembler, as it is set up for one architecture. */
#pragma once

#include "isa/isa.h"
#include "text/dialect.h"

/* In the order in which they are asked: the faster one first. */
typedef enum { ASSEMBLER_GNU, ASSEMBLER_LLVM, ASSEMBLER_KINDS } AssemblerKind;

/* What the architecture's file says about the assemblers' messages. */
typedef struct {
    Pattern *harmless;
    Pattern *forbids;
    Pattern *doubts;
    Pattern *lacks;
    Pattern *requires;
} MessageClasses;

typedef struct AssemblyCache AssemblyCache;

typedef struct {
    const Isa *isa;
    AssemblerKind kind;
    char *path; /* NULL if this kind is absent */
    char *version;
    char **options;
    const char *preamble;
    const char *separator;      /* follows each text, so that none affects the next */
    const char *before_context; /* ends whatever context an earlier text left open */
    Dialect *dialect;
    MessageClasses messages;
    AssemblyCache *cache;
} Assembler;

typedef struct {
    Assembler of[ASSEMBLER_KINDS];
} Assemblers;

/* "gnu" or "llvm": its section in an architecture's file, and the decoder family that shares its
 * tables. */
static inline const char *assembler_family(AssemblerKind kind) {
    return kind == ASSEMBLER_GNU ? "gnu" : "llvm";
}

static inline const char *assembler_title(AssemblerKind kind) {
    return kind == ASSEMBLER_GNU ? "GNU as" : "llvm-mc";
}
