/* For LLVM 14 and later. */
#include "llvm_mc.h"

#include "teasel/details.h"

#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrAnalysis.h>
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
static const llvm::MCRegisterInfo *registers;
static const llvm::MCInstrInfo *instructions;
static const llvm::MCInstrAnalysis *analysis;

/* The last instruction. */
static llvm::MCInst *instruction;
static uint64_t last_address;
static uint64_t length;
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
    registers = target->createMCRegInfo(name);
    static const llvm::MCAsmInfo *syntax = target->createMCAsmInfo(*registers, name, options);
    instructions = target->createMCInstrInfo();
    analysis = target->createMCInstrAnalysis(instructions);
    analysis = analysis != nullptr ? analysis : new llvm::MCInstrAnalysis(instructions);
    instruction = new llvm::MCInst;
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
    *instruction = llvm::MCInst();
    last_address = address;
    MCDisassembler::DecodeStatus status =
        disassembler->getInstruction(*instruction, length, {bytes, size}, address, llvm::nulls());
    if (status == MCDisassembler::Fail)
        return 0;
    failed_softly = status == MCDisassembler::SoftFail;
    llvm::SmallVector<char, 128> printed;
    llvm::raw_svector_ostream out(printed);
    printer->printInst(instruction, address, "", *subtarget, out);
    size_t kept = std::min(printed.size(), capacity - 1);
    memcpy(text, printed.data(), kept);
    text[kept] = '\0';
    return length;
}

bool llvm_mc_failed_softly() {
    return failed_softly;
}

static void add_register(unsigned id, unsigned access) {
    if (id >= registers->getNumRegs())
        teasel_add_out_of_range("register", id);
    else if (id != 0)
        teasel_add_register(registers->getName(id), access);
}

static bool is_written(const llvm::MCInstrDesc &description, unsigned operand) {
    /* The last of the fixed operands stands for the first of a list. */
    if (description.variadicOpsAreDefs() && operand + 1 >= description.getNumOperands())
        return true;
    return operand < description.getNumDefs() ||
           (operand < description.getNumOperands() &&
            description.operands().begin()[operand].isOptionalDef());
}

static void describe_registers(const llvm::MCInstrDesc &description) {
    for (unsigned i = 0; i < instruction->getNumOperands(); i++)
        if (instruction->getOperand(i).isReg())
            add_register(instruction->getOperand(i).getReg(),
                         is_written(description, i) ? TEASEL_WRITES : TEASEL_READS);
#if LLVM_VERSION_MAJOR >= 16
    const auto uses = description.implicit_uses();
    const auto definitions = description.implicit_defs();
#else
    const llvm::ArrayRef<llvm::MCPhysReg> uses(description.getImplicitUses(),
                                               description.getNumImplicitUses());
    const llvm::ArrayRef<llvm::MCPhysReg> definitions(description.getImplicitDefs(),
                                                      description.getNumImplicitDefs());
#endif
    for (const unsigned id : uses)
        add_register(id, TEASEL_READS);
    for (const unsigned id : definitions)
        add_register(id, TEASEL_WRITES);
}

static void describe_flow() {
    const char *kind = nullptr;
    if (analysis->isCall(*instruction))
        kind = "call";
    else if (analysis->isReturn(*instruction))
        kind = "return";
    else if (analysis->isBranch(*instruction) || analysis->isIndirectBranch(*instruction) ||
             instructions->get(instruction->getOpcode())
                 .mayAffectControlFlow(*instruction, *registers))
        kind = "jump";
    if (kind == nullptr)
        return;
    teasel_add_flow(kind);
    uint64_t target = 0;
    if (analysis->evaluateBranch(*instruction, last_address, length, target))
        teasel_set_target(target);
}

void llvm_mc_describe() {
    const llvm::MCInstrDesc &description = instructions->get(instruction->getOpcode());
    const unsigned promise = description.hasUnmodeledSideEffects() ? TEASEL_MAY_OMIT : TEASEL_EXACT;
    teasel_provide(TEASEL_READS | TEASEL_WRITES, promise);
    teasel_provide(TEASEL_MEMORY, promise | TEASEL_MAY_EXCEED);
    teasel_provide(TEASEL_FLOW, TEASEL_EXACT);
    describe_registers(description);
    teasel_add_memory((description.mayLoad() ? TEASEL_READS : 0) |
                          (description.mayStore() ? TEASEL_WRITES : 0),
                      0);
    describe_flow();
}
