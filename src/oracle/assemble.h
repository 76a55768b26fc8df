/* Reassembly (section IV-B2): many texts in; for each, its bytes or its error. No text can affect
 * another's result. */
#pragma once

#include "oracle/assembler.h"
#include "oracle/assembly.h"

typedef struct {
    const char *text;
    Assembly *result;
    const char *context; /* the text of the instruction that it follows, or NULL */
} AssemblyJob;

/* `jobs` holds AssemblyJob, and `messages` keeps the results' messages. `options`, if not NULL,
 * stand in for the assembler's own. Once a stop is due, the remaining texts read as refused. */
void assemble_batch(const Assembler *assembler, char *const *options, const GArray *jobs,
                    GStringChunk *messages);

/* Whether an assembly has bytes and at most a harmless warning. */
bool assembly_is_clean(const Assembler *assembler, const Assembly *assembly);

/* Whether it gives the known bytes for its architecture's known instruction. */
bool assembler_check(const Assembler *assembler, GError **error);

/* Whether it assembles the known text and exits with 0. GNU as can fault an option and go on. */
bool assembler_takes_options(const Assembler *assembler);
