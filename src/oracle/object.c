#include "oracle/object.h"

#include "oracle/source.h"

#include <gelf.h>
#include <stdlib.h>

typedef struct {
    uint64_t start;
    uint64_t end;
    int labels;
} Range;

typedef struct {
    Elf *elf;
    size_t count;
    Range *ranges;
    size_t code_section;
} Layout;

static void read_labels(Layout *layout, Elf_Scn *section, const GElf_Shdr *header) {
    Elf_Data *symbols = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; symbols && gelf_getsym(symbols, i, &symbol); i++) {
        const char *name = elf_strptr(layout->elf, header->sh_link, symbol.st_name);
        if (!name || (name[0] != LABEL_START && name[0] != LABEL_END) || !g_ascii_isdigit(name[1]))
            continue;
        size_t index = strtoul(name + 1, NULL, 10);
        if (index >= layout->count)
            continue;
        Range *range = &layout->ranges[index];
        *(name[0] == LABEL_START ? &range->start : &range->end) = symbol.st_value;
        range->labels++;
        layout->code_section = symbol.st_shndx;
    }
}

/* Marks each byte of the code at which a relocation starts. */
static void mark_relocations(Elf_Scn *section, const GElf_Shdr *header, bool *marks, size_t size) {
    Elf_Data *relocations = elf_getdata(section, NULL);
    bool has_addends = header->sh_type == SHT_RELA;
    GElf_Rela with_addend = {0};
    GElf_Rel plain = {0};
    for (int i = 0; relocations && (has_addends ? gelf_getrela(relocations, i, &with_addend) != NULL
                                                : gelf_getrel(relocations, i, &plain) != NULL);
         i++) {
        uint64_t offset = has_addends ? with_addend.r_offset : plain.r_offset;
        if (offset < size)
            marks[offset] = true;
    }
}

static void cut_pieces(const Layout *layout, const Elf_Data *code, ObjectPiece *pieces) {
    g_autofree bool *marks = g_new0(bool, code->d_size + 1);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(layout->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_info == layout->code_section &&
            (header.sh_type == SHT_RELA || header.sh_type == SHT_REL))
            mark_relocations(section, &header, marks, code->d_size);
    for (size_t i = 0; i < layout->count; i++) {
        Range range = layout->ranges[i];
        pieces[i].found =
            range.labels == 2 && range.start <= range.end && range.end <= code->d_size;
        if (!pieces[i].found || range.end - range.start > MAX_BYTES)
            continue;
        pieces[i].bytes =
            bytes_from((const uint8_t *)code->d_buf + range.start, range.end - range.start);
        for (uint64_t offset = range.start; offset < range.end; offset++)
            pieces[i].relocated |= marks[offset];
    }
}

ObjectPiece *object_read(GString *object, size_t count) {
    ObjectPiece *pieces = g_new0(ObjectPiece, count);
    g_autofree Range *ranges = g_new0(Range, count);
    elf_version(EV_CURRENT);
    Layout layout = {.elf = elf_memory(object->str, object->len), .count = count, .ranges = ranges};
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(layout.elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB)
            read_labels(&layout, section, &header);
    Elf_Data *code = elf_getdata(elf_getscn(layout.elf, layout.code_section), NULL);
    if (layout.code_section && code && code->d_buf)
        cut_pieces(&layout, code, pieces);
    elf_end(layout.elf);
    return pieces;
}
