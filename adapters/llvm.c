/* LLVM's MC disassembler, through its C interface. Settings: triple, cpu, features, lone-prefixes
 * and state-probe; see docs/architectures.md. */
#include "teasel/helpers.h"

#include <ctype.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>

static LLVMDisasmContextRef context;
static bool splits_prefixes;
static uint8_t probe[16];
static size_t probe_size;
static char fresh_probe_text[128];

/* An instruction can change how the next few read. Decoding the probe uses that state up. */
static void forget_state(void) {
    enum { LONGEST_BLOCK = 16 };
    char text[sizeof fresh_probe_text] = "";
    for (int i = 0; i < LONGEST_BLOCK && strcmp(text, fresh_probe_text) != 0; i++)
        LLVMDisasmInstruction(context, probe, probe_size, 0, text, sizeof text);
}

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
    probe_size = teasel_option_bytes("state-probe", probe, sizeof probe);
    if (probe_size)
        LLVMDisasmInstruction(context, probe, probe_size, 0, fresh_probe_text,
                              sizeof fresh_probe_text);
    return NULL;
}

const char *teasel_version(void) {
    return LLVM_VERSION_STRING;
}

static bool ends_in_prefix(const char *text) {
    const char *word = text + strlen(text);
    while (word > text && word[-1] > ' ')
        word--;
    return splits_prefixes && islower((unsigned char)*word) &&
           teasel_option_has("lone-prefixes", word);
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    if (probe_size)
        forget_state();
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
