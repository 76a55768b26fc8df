/* LLVM's MC disassembler, through llvm_mc.cpp. Settings: triple, cpu, features, lone-prefixes
 * and state-probe; see docs/architectures.md. */
#include "llvm_mc.h"
#include "teasel/helpers.h"

#include <llvm/Config/llvm-config.h>

static const char *lone_prefixes[32];
static uint8_t probe[16];
static size_t probe_size;
static char fresh_probe_text[128];

/* An instruction can change how the next few read. Decoding the probe uses that state up. */
static void forget_state(void) {
    enum { LONGEST_BLOCK = 16 };
    char text[sizeof fresh_probe_text] = "";
    for (int i = 0; i < LONGEST_BLOCK && strcmp(text, fresh_probe_text) != 0; i++)
        llvm_mc_decode(0, probe, probe_size, text, sizeof text);
}

const char *teasel_open(void) {
    if (!llvm_mc_open())
        return "this LLVM has no disassembler for the triple";
    teasel_option_words("lone-prefixes", lone_prefixes, sizeof lone_prefixes / sizeof(char *));
    probe_size = teasel_option_bytes("state-probe", probe, sizeof probe);
    if (probe_size)
        llvm_mc_decode(0, probe, probe_size, fresh_probe_text, sizeof fresh_probe_text);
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
                                      : llvm_mc_decode(address + length, bytes + length,
                                                       size - length, text + used, capacity - used);
        if (!piece)
            return 0;
        length += piece;
        used = strlen(text);
    } while (is_only_prefixes(text));
    return length;
}

/* Only the last instruction counts, and none of its context. */
static size_t pass_on_soft_failure(size_t length) {
    if (length && llvm_mc_failed_softly())
        teasel_mark_unpredictable();
    return length;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    if (probe_size)
        forget_state();
    return pass_on_soft_failure(teasel_decode_next(0, bytes, size, text, capacity));
}

/* As llvm-mc does, it prints a branch's offset, at any address. */
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    if (probe_size)
        forget_state();
    teasel_decode_in_turn(request, reply, teasel_decode_next);
    if (pass_on_soft_failure(reply->length) && request->wants_details)
        llvm_mc_describe();
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities(void) {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_MARKS_UNPREDICTABLE |
           TEASEL_GIVES_DETAILS;
}
#endif
