/* LLVM's MC disassembler, through its C interface. Settings: triple, cpu, features, and
 * lone-prefixes: the words that LLVM returns as instructions of their own. */
#include "teasel/decoder.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static LLVMDisasmContextRef context;
static bool splits_prefixes;

const char *teasel_open(void) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllDisassemblers();
    char *features = strdup(teasel_option("features", ""));
    for (char *blank = features; blank && (blank = strchr(blank, ' '));)
        *blank = ',';
    context = LLVMCreateDisasmCPUFeatures(teasel_option("triple", ""), teasel_option("cpu", ""),
                                          features, NULL, 0, NULL, NULL);
    free(features);
    if (!context)
        return "this LLVM has no disassembler for the triple";
    if (teasel_option_has("syntax", "intel"))
        LLVMSetDisasmOptions(context, LLVMDisassembler_Option_AsmPrinterVariant);
    splits_prefixes = teasel_option("lone-prefixes", NULL) != NULL;
    return NULL;
}

const char *teasel_version(void) {
    return LLVM_VERSION_STRING;
}

static bool ends_in_prefix(const char *text) {
    const char *word = text + strlen(text);
    while (word > text && word[-1] > ' ')
        word--;
    return splits_prefixes && teasel_option_has("lone-prefixes", word);
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    /* LLVM's own tools go on after a prefix that it returns alone, so join the pieces. */
    size_t length = 0;
    size_t used = 0;
    do {
        size_t piece = length >= size ? 0
                                      : LLVMDisasmInstruction(context, (uint8_t *)bytes + length,
                                                              size - length, length, text + used,
                                                              capacity - used);
        if (!piece)
            return 0;
        length += piece;
        used = strlen(text);
    } while (ends_in_prefix(text));
    return length;
}
