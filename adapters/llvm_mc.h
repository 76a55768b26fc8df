/* LLVM's MC disassembler, for llvm.c. LLVM's own C interface reports a soft failure, an instruction
 * whose result is unpredictable, as a rejection. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* By the settings triple, cpu, features and syntax. Returns false if this LLVM lacks the target. */
bool llvm_mc_open(void);

/* As teasel_decode(), at an address. */
size_t llvm_mc_decode(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                      size_t capacity);

/* Whether the last instruction that it decoded was a soft failure. */
bool llvm_mc_failed_softly(void);

/* Tells that instruction's details. Its operands are in LLVM's inner form, and are left out. */
void llvm_mc_describe(void);

#ifdef __cplusplus
}
#endif
