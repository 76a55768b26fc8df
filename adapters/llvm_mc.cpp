/* For LLVM 14 and later. */
#include "llvm_mc.h"

#include "teasel/decoder.h"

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
static bool failed_softly;

bool llvm_mc_open() {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllDisassemblers();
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

size_t llvm_mc_decode(uint64_t address, const uint8_t *bytes, size_t size, char *text,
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

bool llvm_mc_failed_softly() {
    return failed_softly;
}
