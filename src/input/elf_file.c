#include "input/elf_file.h"

#include "base/error.h"
#include "base/text_file.h"
#include "input/conventions.h"
#include "input/elf_code.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const char *path;
    const Isa *isa;
    const IniFile *conventions;
    Elf *elf;
    GElf_Ehdr header;
    Corpus *corpus;
} ElfFile;

bool elf_file_is(const char *path) {
    return file_starts_with(path, ELFMAG);
}

static bool describes(const IniSection *convention, const void *elf_header) {
    const GElf_Ehdr *header = elf_header;
    const char *order = ini_value(convention, "byte-order");
    unsigned bits = header->e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32;
    return conventions_list(convention, "machines", header->e_machine) &&
           (!ini_value(convention, "class") || conventions_list(convention, "class", bits)) &&
           (!order || g_str_equal(order, "big") == (header->e_ident[EI_DATA] == ELFDATA2MSB));
}

static GString *other_architectures(const ElfFile *file) {
    return conventions_others(file->conventions, file->isa, describes, &file->header);
}

static bool refuse_architecture(const ElfFile *file, GError **error) {
    g_autoptr(GString) others = other_architectures(file);
    if (others->len)
        return fail(error, "%s holds no %s code. Use %s.", file->path, file->isa->name,
                    others->str);
    return fail(error,
                "%s is not for %s, nor for another architecture that Teasel knows: it is a %d-bit "
                "%s-endian file for ELF machine %u. Describe that in a file for --arch.",
                file->path, file->isa->name, file->header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32,
                file->header.e_ident[EI_DATA] == ELFDATA2MSB ? "big" : "little",
                file->header.e_machine);
}

/* The user's own architecture has no entry, so it borrows the first that fits the file. */
static const IniSection *borrowed_convention(const ElfFile *file) {
    note("%s is not in isa/common/elf.ini, so %s is taken to hold its code.", file->isa->name,
         file->path);
    for (size_t i = 0; i < file->conventions->sections->len; i++)
        if (describes(file->conventions->sections->pdata[i], &file->header))
            return file->conventions->sections->pdata[i];
    return NULL;
}

static bool refuse_damage(const ElfFile *file, GError **error) {
    return fail(error, "%s is a damaged or truncated ELF file. Copy or build it again.",
                file->path);
}

static bool read_code(ElfFile *file, WorkerSet *workers, GError **error) {
    if (!gelf_getehdr(file->elf, &file->header))
        return refuse_damage(file, error);
    const IniSection *own = ini_section(file->conventions, "elf", file->isa->base);
    if (own && !describes(own, &file->header))
        return refuse_architecture(file, error);
    g_autoptr(GArray) stretches =
        elf_code_find(file->elf, own ? own : borrowed_convention(file), file->corpus);
    if (!stretches)
        return refuse_damage(file, error);
    size_t size = 0;
    for (size_t i = 0; i < stretches->len; i++)
        size += g_array_index(stretches, Stretch, i).size;
    size_t limit = boundaries_limit(file->corpus);
    if (size > limit)
        return fail(error, "%s has more code than the limit of %zu MiB. Test its parts one by one.",
                    file->path, limit >> 20);
    boundaries_cut(file->isa, workers, stretches, file->corpus);
    if (file->corpus->inputs->len)
        return true;
    g_autoptr(GString) others = other_architectures(file);
    return fail(error, "%s has no section with %s code. %s%s.", file->path, file->isa->name,
                others->len ? "Try " : "Name a file with its code and section headers in it",
                others->str);
}

bool elf_file_read(const char *path, const Isa *isa, const IniFile *conventions, WorkerSet *workers,
                   Corpus *corpus, GError **error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    elf_version(EV_CURRENT);
    ElfFile file = {.path = path,
                    .isa = isa,
                    .conventions = conventions,
                    .elf = elf_begin(fd, ELF_C_READ, NULL),
                    .corpus = corpus};
    bool is_read = read_code(&file, workers, error);
    elf_end(file.elf);
    close(fd);
    return is_read;
}
