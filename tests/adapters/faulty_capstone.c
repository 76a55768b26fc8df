/* Gives any Capstone three of version 4's PowerPC faults, for the tests of reports. The adapter is
 * compiled to call this function in place of the library's. */
#undef cs_disasm_iter

#include <capstone/capstone.h>
#include <stdlib.h>
#include <string.h>

bool faulty_disasm_iter(csh handle, const uint8_t **code, size_t *size, uint64_t *address,
                        cs_insn *instruction) {
    if (!cs_disasm_iter(handle, code, size, address, instruction))
        return false;
    char *operands = instruction->op_str;
    char *minus = strchr(operands, '-');
    if (minus && !strcmp(instruction->mnemonic, "mulli"))
        snprintf(minus, sizeof instruction->op_str - (size_t)(minus - operands), "0x%lx",
                 strtoul(minus, NULL, 0) & 0xffff);
    bool has_hint = !strcmp(instruction->mnemonic, "ldarx") && strstr(operands, ", 1");
    return !has_hint && strncmp(instruction->mnemonic, "cnttz", 5) != 0;
}
