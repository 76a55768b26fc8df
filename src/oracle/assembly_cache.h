/* The results of recent texts. The search for causes asks for a few texts at a time, and mostly for
 * ones that it has had; starting llvm-mc costs as much as assembling 4,000. Threads share it. */
#pragma once

#include "oracle/assemble.h"

AssemblyCache *assembly_cache_new(void);
void assembly_cache_free(AssemblyCache *cache);

/* As assemble_batch(), which gets only the texts that the assembler's cache lacks. */
void assemble_through_cache(const Assembler *assembler, char *const *options, const GArray *jobs,
                            GStringChunk *messages);
