#include "input/container.h"

#include <ar.h>
#include <elf.h>

const char *container_kind(const GString *contents) {
    static const char *const kinds[][2] = {
        {ELFMAG, "an ELF file"},
        {ARMAG, "an archive"},
        {"!<thin>\n", "an archive"},
        {"MZ", "a PE file"},
        {"\xcf\xfa\xed\xfe", "a Mach-O file"},
        {"\xce\xfa\xed\xfe", "a Mach-O file"},
        {"\xfe\xed\xfa\xcf", "a Mach-O file"},
        {"\xfe\xed\xfa\xce", "a Mach-O file"},
        {"\xca\xfe\xba\xbe", "a Mach-O file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(contents->str, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}
