/* Gives any Capstone one wrong detail on x86, which the variable PLANTED names. The adapter is
 * compiled to call this function in place of the library's. */
#undef cs_disasm_iter

#include <capstone/capstone.h>
#include <stdlib.h>
#include <string.h>

static bool is_planted(const char *name) {
    const char *planted = getenv("PLANTED");
    return planted && strcmp(planted, name) == 0;
}

static void plant_in_operand(unsigned instruction, cs_x86_op *operand) {
    bool is_memory = operand->type == X86_OP_MEM;
    if (is_planted("access") && instruction == X86_INS_ADD)
        operand->access = operand->access & CS_AC_WRITE ? CS_AC_READ : CS_AC_WRITE;
    if (is_planted("size") && instruction == X86_INS_MOV && is_memory)
        operand->size /= 2;
    if (is_planted("operands") && instruction == X86_INS_LEA && is_memory)
        operand->mem.disp = -operand->mem.disp;
    if (is_planted("range") && instruction == X86_INS_LEA && is_memory)
        operand->mem.base = X86_REG_ENDING + 7;
    if (is_planted("target") && instruction == X86_INS_CALL && operand->type == X86_OP_IMM)
        operand->imm++;
}

bool faulty_disasm_iter(csh handle, const uint8_t **code, size_t *size, uint64_t *address,
                        cs_insn *instruction) {
    if (!cs_disasm_iter(handle, code, size, address, instruction))
        return false;
    cs_detail *detail = instruction->detail;
    for (size_t i = 0; detail && i < detail->x86.op_count; i++)
        plant_in_operand(instruction->id, &detail->x86.operands[i]);
    for (size_t i = 0; detail && is_planted("groups") && i < detail->groups_count; i++)
        detail->groups[i] = detail->groups[i] == CS_GRP_CALL ? CS_GRP_RET : detail->groups[i];
    if (detail && is_planted("crash") && instruction->id == X86_INS_LEA)
        abort();
    return true;
}
