#include "builds/sanitizers.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

static const struct {
    const char *symbol_start;
    const char *flag;
} sanitizers[] = {
    {"__asan_init", "-fsanitize=address"},
    {"__ubsan_handle_", "-fsanitize=undefined"},
    {"__msan_init", "-fsanitize=memory"},
    {"__tsan_init", "-fsanitize=thread"},
};

/* Bit i stands for sanitizers[i]. */
static unsigned sanitizers_in_table(Elf *object, Elf_Scn *table, size_t names) {
    unsigned found = 0;
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name =
            symbol.st_shndx == SHN_UNDEF ? elf_strptr(object, names, symbol.st_name) : NULL;
        for (size_t s = 0; name && s < G_N_ELEMENTS(sanitizers); s++)
            found |= g_str_has_prefix(name, sanitizers[s].symbol_start) ? 1U << s : 0;
    }
    return found;
}

static unsigned sanitizers_in_file(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    unsigned found = 0;
    Elf *file = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    Elf_Cmd next = ELF_C_READ_MMAP;
    /* This visits each member of an archive, or a library once. */
    for (Elf *object = NULL; file && (object = elf_begin(fd, next, file)); elf_end(object)) {
        GElf_Shdr header;
        for (Elf_Scn *section = NULL; (section = elf_nextscn(object, section));)
            if (gelf_getshdr(section, &header) &&
                (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM))
                found |= sanitizers_in_table(object, section, header.sh_link);
        next = elf_next(object);
    }
    elf_end(file);
    close(fd);
    return found;
}

void add_sanitizer_flags(const GPtrArray *libraries, GPtrArray *flags) {
    elf_version(EV_CURRENT);
    unsigned found = 0;
    for (size_t i = 0; i < libraries->len; i++)
        found |= sanitizers_in_file(libraries->pdata[i]);
    for (size_t s = 0; s < G_N_ELEMENTS(sanitizers); s++)
        if (found >> s & 1)
            g_ptr_array_add(flags, g_strdup(sanitizers[s].flag));
}
