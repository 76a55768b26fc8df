/* LLVM's MC disassembler, through its C interface. Settings: triple, cpu, features, lone-prefixes
 * and state-probe; see docs/architectures.md. */
#include "teasel/helpers.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>

static LLVMDisasmContextRef context;
static const char *lone_prefixes[32];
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
    teasel_option_words("lone-prefixes", lone_prefixes, sizeof lone_prefixes / sizeof(char *));
    probe_size = teasel_option_bytes("state-probe", probe, sizeof probe);
    if (probe_size)
        LLVMDisasmInstruction(context, probe, probe_size, 0, fresh_probe_text,
                              sizeof fresh_probe_text);
    return NULL;
}

const char *teasel_version(void) {
    return LLVM_VERSION_STRING;
}

/* Every word counts, since Intel syntax can end an instruction in a segment register. */
static bool is_only_prefixes(const char *text) {
    size_t size = 0;
    for (; *lone_prefixes && *(text += strspn(text, " \t\n")); text += size) {
        size = strcspn(text, " \t\n");
        const char **word = lone_prefixes;
        while (*word && (**word != *text || strncmp(*word, text, size) != 0 || (*word)[size]))
            word++;
        if (!*word)
            return false;
    }
    return size > 0;
}

static size_t teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                                 size_t capacity) {
    /* LLVM's own tools go on after a prefix that it returns alone, so join the pieces. */
    size_t length = 0;
    size_t used = 0;
    do {
        size_t piece = length >= size ? 0
                                      : LLVMDisasmInstruction(context, (uint8_t *)bytes + length,
                                                              size - length, address + length,
                                                              text + used, capacity - used);
        if (!piece)
            return 0;
        length += piece;
        used = strlen(text);
    } while (is_only_prefixes(text));
    return length;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    if (probe_size)
        forget_state();
    return teasel_decode_next(0, bytes, size, text, capacity);
}

/* The C interface prints a branch's offset, at any address. */
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    if (probe_size)
        forget_state();
    teasel_decode_in_turn(request, reply, teasel_decode_next);
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities(void) {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT;
}
#endif
