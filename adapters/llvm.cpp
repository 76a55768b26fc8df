/* LLVM's MC disassembler, from version 14. Settings: triple, cpu, features, lone-prefixes and
 * state-probe; see docs/architectures.md. LLVM's C interface would report a soft failure, an
 * instruction whose result is unpredictable, as a rejection. */
#include "teasel/helpers.h"

#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/raw_ostream.h>

using llvm::MCDisassembler;

/* They last as long as the worker. */
static const llvm::MCSubtargetInfo *subtarget;
static const MCDisassembler *disassembler;
static llvm::MCInstPrinter *printer;

static const char *lone_prefixes[32];
static uint8_t probe[16];
static size_t probe_size;
static char fresh_probe_text[128];
static bool failed_softly;

static size_t decode_piece(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                           size_t capacity) {
    llvm::MCInst instruction;
    uint64_t length = 0;
    MCDisassembler::DecodeStatus status =
        disassembler->getInstruction(instruction, length, {bytes, size}, address, llvm::nulls());
    if (status == MCDisassembler::Fail)
        return 0;
    failed_softly = status == MCDisassembler::SoftFail;
    llvm::SmallVector<char, 128> printed;
    llvm::raw_svector_ostream out(printed);
    printer->printInst(&instruction, address, "", *subtarget, out);
    size_t kept = std::min(printed.size(), capacity - 1);
    memcpy(text, printed.data(), kept);
    text[kept] = '\0';
    return length;
}

/* An instruction can change how the next few read. Decoding the probe uses that state up. */
static void forget_state() {
    enum { LONGEST_BLOCK = 16 };
    char text[sizeof fresh_probe_text] = "";
    for (int i = 0; probe_size != 0 && i < LONGEST_BLOCK && strcmp(text, fresh_probe_text) != 0;
         i++)
        decode_piece(0, probe, probe_size, text, sizeof text);
}

static bool open_target() {
    const llvm::Triple triple(teasel_option("triple", ""));
#if LLVM_VERSION_MAJOR >= 22
    const llvm::Triple &name = triple;
#else
    const std::string &name = triple.str();
#endif
    std::string problem;
    const llvm::Target *target = llvm::TargetRegistry::lookupTarget(name, problem);
    if (target == nullptr)
        return false;
    std::string features = teasel_option("features", "");
    std::replace(features.begin(), features.end(), ' ', ',');
    static const llvm::MCTargetOptions options;
    static const llvm::MCRegisterInfo *registers = target->createMCRegInfo(name);
    static const llvm::MCAsmInfo *syntax = target->createMCAsmInfo(*registers, name, options);
    static const llvm::MCInstrInfo *instructions = target->createMCInstrInfo();
    subtarget = target->createMCSubtargetInfo(name, teasel_option("cpu", ""), features);
    static llvm::MCContext context(triple, syntax, registers, subtarget);
    disassembler = target->createMCDisassembler(*subtarget, context);
    unsigned variant =
        teasel_option_has("syntax", "intel") != 0 ? 1 : syntax->getAssemblerDialect();
    printer = target->createMCInstPrinter(triple, variant, *syntax, *instructions, *registers);
    return disassembler != nullptr && printer != nullptr;
}

const char *teasel_open() {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllDisassemblers();
    if (!open_target())
        return "this LLVM has no disassembler for the triple";
    teasel_option_words("lone-prefixes", lone_prefixes, sizeof lone_prefixes / sizeof(char *));
    probe_size = teasel_option_bytes("state-probe", probe, sizeof probe);
    if (probe_size != 0)
        decode_piece(0, probe, probe_size, fresh_probe_text, sizeof fresh_probe_text);
    return nullptr;
}

const char *teasel_version() {
    return LLVM_VERSION_STRING;
}

/* Every word counts, since Intel syntax can end an instruction in a segment register. */
static bool is_only_prefixes(const char *text) {
    size_t size = 0;
    for (; *lone_prefixes != nullptr && *(text += strspn(text, " \t\n")) != '\0'; text += size) {
        size = strcspn(text, " \t\n");
        const char **word = lone_prefixes;
        while (*word != nullptr &&
               (**word != *text || strncmp(*word, text, size) != 0 || (*word)[size] != '\0'))
            word++;
        if (*word == nullptr)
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
                                      : decode_piece(address + length, bytes + length,
                                                     size - length, text + used, capacity - used);
        if (piece == 0)
            return 0;
        length += piece;
        used = strlen(text);
    } while (is_only_prefixes(text));
    return length;
}

/* Only the last instruction counts, and not one of its context. */
static size_t finish(size_t length) {
    if (length != 0 && failed_softly)
        teasel_mark_unpredictable();
    return length;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    forget_state();
    return finish(teasel_decode_next(0, bytes, size, text, capacity));
}

/* As llvm-mc does, it prints a branch's offset, at any address. */
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    forget_state();
    teasel_decode_in_turn(request, reply, teasel_decode_next);
    finish(reply->length);
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities() {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_MARKS_UNPREDICTABLE;
}
#endif
