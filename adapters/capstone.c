/* Capstone 4, 5 and 6. Settings: arch, and modes (a list). */
#include "teasel/decoder.h"

#include <capstone/capstone.h>
#include <stdio.h>

#if CS_API_MAJOR >= 6
#define CS_ARCH_ARM64 CS_ARCH_AARCH64
#define CS_ARCH_SYSZ CS_ARCH_SYSTEMZ
#endif

static const struct {
    const char *key;
    const char *word;
    unsigned value;
} choices[] = {
    {"arch", "x86", CS_ARCH_X86},        {"arch", "aarch64", CS_ARCH_ARM64},
    {"arch", "ppc", CS_ARCH_PPC},        {"arch", "arm", CS_ARCH_ARM},
    {"arch", "mips", CS_ARCH_MIPS},      {"arch", "sparc", CS_ARCH_SPARC},
    {"arch", "systemz", CS_ARCH_SYSZ},   {"modes", "32", CS_MODE_32},
    {"modes", "64", CS_MODE_64},         {"modes", "thumb", CS_MODE_THUMB},
    {"modes", "v8", CS_MODE_V8},         {"byte-order", "big", CS_MODE_BIG_ENDIAN},
#if CS_API_MAJOR >= 5
    {"arch", "riscv", CS_ARCH_RISCV},    {"modes", "riscv64", CS_MODE_RISCV64},
    {"modes", "riscvc", CS_MODE_RISCVC},
#endif
};

static csh handle;
static cs_insn *instruction;

const char *teasel_open(void) {
    unsigned arch = CS_ARCH_MAX;
    unsigned mode = 0;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (!teasel_option_has(choices[i].key, choices[i].word))
            continue;
        if (choices[i].key[0] == 'a')
            arch = choices[i].value;
        else
            mode |= choices[i].value;
    }
    cs_err problem = cs_open((cs_arch)arch, (cs_mode)mode, &handle);
    if (problem != CS_ERR_OK)
        return cs_strerror(problem);
    if (teasel_option_has("syntax", "att"))
        cs_option(handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
    instruction = cs_malloc(handle);
    return NULL;
}

const char *teasel_version(void) {
    static char version[32];
    int major = 0;
    int minor = 0;
    cs_version(&major, &minor);
    snprintf(version, sizeof version, "%d.%d.%d", major, minor, CS_VERSION_EXTRA);
    return version;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    uint64_t address = 0;
    if (!cs_disasm_iter(handle, &bytes, &size, &address, instruction))
        return 0;
    snprintf(text, capacity, "%s %s", instruction->mnemonic, instruction->op_str);
    return instruction->size;
}
