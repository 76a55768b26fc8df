/* Capstone's details, for capstone.c. Each architecture has its own structures for operands. */
#include "teasel/details.h"

#include <capstone/capstone.h>
#include <string.h>

#if CS_API_MAJOR >= 6
#define CS_ARCH_ARM64 CS_ARCH_AARCH64
#define ARM64_OP_FP AARCH64_OP_FP
#define ARM64_OP_MEM AARCH64_OP_MEM
#define arm64 aarch64
#define cs_arm64_op cs_aarch64_op
#define WRITES_BACK(detail, arch) (detail)->writeback
#else
#define WRITES_BACK(detail, arch) (detail)->arch.writeback
#endif

typedef struct {
    csh handle;
    bool has_operands;
    bool has_memory;
    bool has_other_kind; /* of operand, which is not passed on */
    bool ends_in_number;
    int64_t last_number;
} Described;

static const char *register_name(const Described *described, unsigned id) {
    const char *name = id ? cs_reg_name(described->handle, id) : NULL;
    if (id && !name)
        teasel_add_out_of_range("register", id);
    return name;
}

static void add_register_operand(const Described *described, TeaselRole role, unsigned id) {
    teasel_add_name(role, register_name(described, id));
}

static void add_immediate(Described *described, int64_t value) {
    teasel_add_number(TEASEL_OPERAND, value);
    described->ends_in_number = true;
    described->last_number = value;
}

static void add_real(double value) {
    int64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    teasel_add_number(TEASEL_OPERAND, bits);
}

static void add_address(Described *described, unsigned base, unsigned index, int64_t displacement) {
    add_register_operand(described, TEASEL_BASE, base);
    add_register_operand(described, TEASEL_INDEX, index);
    teasel_add_number(TEASEL_DISPLACEMENT, displacement);
    described->has_memory = true;
}

static void add_access(bool is_memory, unsigned access, size_t size) {
    if (is_memory || access > (CS_AC_READ | CS_AC_WRITE))
        teasel_add_memory(access, size);
}

static void add_shift(const char *const *names, size_t count, unsigned type) {
    if (type > count)
        teasel_add_out_of_range("shift", type);
    else if (type)
        teasel_add_name(TEASEL_SHIFT, names[type - 1]);
}

static void describe_x86(Described *described, const cs_x86_op *operand) {
    add_access(operand->type == X86_OP_MEM, operand->access, operand->size);
    if (operand->type == X86_OP_REG) {
        add_register_operand(described, TEASEL_OPERAND, operand->reg);
    } else if (operand->type == X86_OP_IMM) {
        add_immediate(described, operand->imm);
    } else if (operand->type == X86_OP_MEM) {
        add_address(described, operand->mem.base, operand->mem.index, operand->mem.disp);
        add_register_operand(described, TEASEL_SEGMENT, operand->mem.segment);
        teasel_add_number(TEASEL_SCALE, operand->mem.index ? operand->mem.scale : 1);
    }
}

static void describe_aarch64(Described *described, const cs_arm64_op *operand) {
    static const char *const shifts[] = {"lsl", "msl", "lsr", "asr", "ror"};
    static const char *const extensions[] = {"uxtb", "uxth", "uxtw", "uxtx",
                                             "sxtb", "sxth", "sxtw", "sxtx"};
    unsigned type = operand->type;
    add_access(type == ARM64_OP_MEM, operand->access, 0);
    if (type == CS_OP_REG)
        add_register_operand(described, TEASEL_OPERAND, operand->reg);
    else if (type == CS_OP_IMM)
        add_immediate(described, operand->imm);
    else if (type == ARM64_OP_FP)
        add_real(operand->fp);
    else if (type == ARM64_OP_MEM)
        add_address(described, operand->mem.base, operand->mem.index, operand->mem.disp);
    else
        described->has_other_kind = true;
    add_shift(extensions, sizeof extensions / sizeof *extensions, operand->ext);
    /* An extension's amount is given as that of an lsl. */
    add_shift(shifts, sizeof shifts / sizeof *shifts,
              operand->ext || !operand->shift.value ? 0 : operand->shift.type);
    teasel_add_number(TEASEL_SHIFT, operand->shift.type ? operand->shift.value : 0);
    if (operand->vector_index >= 0)
        teasel_add_number(TEASEL_ELEMENT, operand->vector_index);
}

static void describe_arm_shift(const Described *described, const cs_arm_op *operand) {
    static const char *const shifts[] = {"asr", "lsl", "lsr", "ror", "rrx"};
    unsigned type = operand->shift.type;
    if (type >= ARM_SFT_ASR_REG) {
        add_shift(shifts, sizeof shifts / sizeof *shifts, type - ARM_SFT_ASR_REG + 1);
        add_register_operand(described, TEASEL_INDEX, operand->shift.value);
    } else if (type && type <= ARM_SFT_RRX) {
        add_shift(shifts, sizeof shifts / sizeof *shifts, type);
        teasel_add_number(TEASEL_SHIFT, operand->shift.value);
    }
#if CS_API_MAJOR < 6
    if (operand->type == ARM_OP_MEM)
        teasel_add_number(TEASEL_SHIFT, operand->mem.lshift);
#endif
}

/* A number may have its sign, the mark `subtracted`, or both. */
static int64_t with_sign(const cs_arm_op *operand, int64_t value) {
    return operand->subtracted && value > 0 ? -value : value;
}

static void describe_arm(Described *described, const cs_arm_op *operand) {
    add_access(operand->type == ARM_OP_MEM, operand->access, 0);
    if (operand->type == ARM_OP_REG)
        add_register_operand(described, TEASEL_OPERAND, (unsigned)operand->reg);
    else if (operand->type == ARM_OP_IMM)
        add_immediate(described, with_sign(operand, operand->imm));
    else if (operand->type == ARM_OP_FP)
        add_real(operand->fp);
    else if (operand->type == ARM_OP_MEM)
        add_address(described, operand->mem.base, operand->mem.index,
                    with_sign(operand, operand->mem.disp));
    else
        described->has_other_kind = true;
    describe_arm_shift(described, operand);
    if (operand->vector_index >= 0 || operand->neon_lane >= 0)
        teasel_add_number(TEASEL_ELEMENT,
                          operand->neon_lane >= 0 ? operand->neon_lane : operand->vector_index);
}

/* For an architecture whose operands are registers, numbers, and a base with a displacement. */
#define DESCRIBE_SIMPLY(described, operand, memory, index)                                         \
    if ((unsigned)(operand).type == CS_OP_REG)                                                     \
        add_register_operand(described, TEASEL_OPERAND, (operand).reg);                            \
    else if ((unsigned)(operand).type == CS_OP_IMM)                                                \
        add_immediate(described, (operand).imm);                                                   \
    else if ((operand).type == (memory))                                                           \
        add_address(described, (operand).mem.base, index, (operand).mem.disp);                     \
    else                                                                                           \
        (described)->has_other_kind = true

static void describe_ppc(Described *described, const cs_ppc_op *operand) {
#if CS_API_MAJOR >= 6
    add_access(operand->type == PPC_OP_MEM, operand->access, 0);
    DESCRIBE_SIMPLY(described, *operand, PPC_OP_MEM, operand->mem.offset);
#else
    DESCRIBE_SIMPLY(described, *operand, PPC_OP_MEM, 0);
#endif
}

#if CS_API_MAJOR >= 5
static void describe_riscv(Described *described, const cs_riscv_op *operand) {
#if CS_API_MAJOR >= 6
    add_access(operand->type == RISCV_OP_MEM, operand->access, 0);
#endif
    DESCRIBE_SIMPLY(described, *operand, RISCV_OP_MEM, 0);
}
#endif

#define DESCRIBE_EACH(described, of_arch, describe)                                                \
    for (size_t i = 0; i < (of_arch).op_count; i++) {                                              \
        if (i == sizeof(of_arch).operands / sizeof *(of_arch).operands) {                          \
            teasel_add_out_of_range("op_count", (of_arch).op_count);                               \
            break;                                                                                 \
        }                                                                                          \
        (described)->ends_in_number = false;                                                       \
        teasel_add_operand();                                                                      \
        describe(described, &(of_arch).operands[i]);                                               \
    }

/* Returns false for an architecture whose operands are not passed on. */
static bool describe_operands(Described *described, unsigned arch, const cs_detail *detail) {
    switch (arch) {
    case CS_ARCH_X86:
        DESCRIBE_EACH(described, detail->x86, describe_x86)
        return true;
    case CS_ARCH_ARM64:
        DESCRIBE_EACH(described, detail->arm64, describe_aarch64)
        teasel_add_number(TEASEL_WRITE_BACK, WRITES_BACK(detail, arm64));
        return true;
    case CS_ARCH_ARM:
        DESCRIBE_EACH(described, detail->arm, describe_arm)
        teasel_add_number(TEASEL_WRITE_BACK, WRITES_BACK(detail, arm));
        teasel_add_register(detail->arm.update_flags ? "cpsr" : NULL, TEASEL_WRITES);
        return true;
    case CS_ARCH_PPC:
        DESCRIBE_EACH(described, detail->ppc, describe_ppc)
        return true;
#if CS_API_MAJOR >= 5
    case CS_ARCH_RISCV:
        DESCRIBE_EACH(described, detail->riscv, describe_riscv)
        return true;
#endif
    default:
        return false;
    }
}

static void add_registers(const Described *described, const uint16_t *ids, size_t count,
                          unsigned access) {
    for (size_t i = 0; i < count; i++)
        teasel_add_register(register_name(described, ids[i]), access);
}

/* Where it has no data on access, it lists only the registers that are no operands. */
static void describe_registers(const Described *described, const cs_insn *instruction) {
    cs_regs reads;
    cs_regs writes;
    uint8_t read_count = 0;
    uint8_t write_count = 0;
    const cs_detail *detail = instruction->detail;
    bool has_access = cs_regs_access(described->handle, instruction, reads, &read_count, writes,
                                     &write_count) == CS_ERR_OK;
    teasel_provide(TEASEL_READS | TEASEL_WRITES, has_access ? TEASEL_EXACT : TEASEL_MAY_OMIT);
    add_registers(described, has_access ? reads : detail->regs_read,
                  has_access ? read_count : detail->regs_read_count, TEASEL_READS);
    add_registers(described, has_access ? writes : detail->regs_write,
                  has_access ? write_count : detail->regs_write_count, TEASEL_WRITES);
    /* It tells only of memory that is an operand, and so not of what `push` writes. */
    teasel_provide(TEASEL_MEMORY,
                   has_access && described->has_memory ? TEASEL_EXACT : TEASEL_MAY_OMIT);
}

static void describe_flow(const Described *described, const cs_insn *instruction) {
    static const char *const kinds[] = {[CS_GRP_JUMP] = "jump",
                                        [CS_GRP_CALL] = "call",
                                        [CS_GRP_RET] = "return",
                                        [CS_GRP_IRET] = "return",
                                        [CS_GRP_BRANCH_RELATIVE] = "jump"};
    bool branches = false;
    teasel_provide(TEASEL_FLOW, TEASEL_EXACT);
    for (unsigned group = 0; group < sizeof kinds / sizeof *kinds; group++) {
        if (!kinds[group] || !cs_insn_group(described->handle, instruction, group))
            continue;
        if (group != CS_GRP_BRANCH_RELATIVE)
            teasel_add_flow(kinds[group]);
        branches |= group != CS_GRP_RET && group != CS_GRP_IRET;
    }
    const cs_detail *detail = instruction->detail;
    for (size_t i = 0; i < detail->groups_count && i < sizeof detail->groups; i++)
        teasel_add_group(cs_group_name(described->handle, detail->groups[i]));
    if (branches && described->ends_in_number)
        teasel_set_target((uint64_t)described->last_number);
    else if (described->has_operands && !described->ends_in_number)
        teasel_provide(TEASEL_TARGET, TEASEL_EXACT);
}

static void describe_instruction(csh handle, unsigned arch, const cs_insn *instruction) {
    Described described = {.handle = handle};
    described.has_operands = describe_operands(&described, arch, instruction->detail);
    if (described.has_operands)
        teasel_provide(TEASEL_OPERANDS, described.has_other_kind ? TEASEL_MAY_OMIT : TEASEL_EXACT);
    describe_registers(&described, instruction);
    describe_flow(&described, instruction);
}
