#include "input/elf_code.h"

#include "base/words.h"

#include <string.h>

/* Of marks at one address, the later kind has the last word. */
typedef enum { MARK_LABEL, MARK_DATA, MARK_FUNCTION, MARK_MAPPING } MarkKind;

typedef struct {
    size_t section;
    uint64_t offset;
    uint64_t size; /* 0 if the symbol does not say */
    MarkKind kind;
    bool is_global;
    bool is_code; /* of this architecture; for a function or a mapping symbol */
    const char *name;
} Mark;

typedef struct {
    Elf *elf;
    GElf_Ehdr header;
    size_t section_names;
    const IniSection *convention;
    char **mapping_symbols;
    const char *function_bit;
    GArray *marks;
    Corpus *corpus;
} Survey;

static bool holds_code(const GElf_Shdr *header) {
    return (header->sh_flags & SHF_EXECINSTR) && header->sh_type != SHT_NOBITS && header->sh_size;
}

static const char *section_name(const Survey *survey, const GElf_Shdr *header) {
    const char *name = elf_strptr(survey->elf, survey->section_names, header->sh_name);
    return name ? name : "";
}

/* Where two instruction sets share a file, an address's lowest bit tells them apart. */
static bool is_own_function(const Survey *survey, uint64_t address) {
    return !survey->function_bit || (address & 1) == g_str_equal(survey->function_bit, "1");
}

/* Under some ABIs a function's symbol names a descriptor, whose first word is the code's address.
 * Moves the symbol there, and returns its new section, or 0. */
static size_t follow_descriptor(const Survey *survey, Elf_Scn *table, uint64_t table_address,
                                GElf_Sym *symbol) {
    const Elf_Data *data = elf_rawdata(table, NULL);
    uint64_t offset = symbol->st_value - table_address;
    uint64_t address = 0;
    if (survey->header.e_type == ET_REL || !data || !data->d_buf || offset > data->d_size ||
        data->d_size - offset < sizeof address)
        return 0;
    memcpy(&address, (const char *)data->d_buf + offset, sizeof address);
    symbol->st_value = survey->header.e_ident[EI_DATA] == ELFDATA2MSB ? GUINT64_FROM_BE(address)
                                                                      : GUINT64_FROM_LE(address);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(survey->elf, section));)
        if (gelf_getshdr(section, &header) && holds_code(&header) &&
            symbol->st_value - header.sh_addr < header.sh_size)
            return elf_ndxscn(section);
    return 0;
}

static void classify(const Survey *survey, const GElf_Sym *symbol, Mark *mark) {
    unsigned type = GELF_ST_TYPE(symbol->st_info);
    mark->kind = type == STT_OBJECT ? MARK_DATA : MARK_LABEL;
    if (type == STT_FUNC || type == STT_GNU_IFUNC) {
        mark->kind = MARK_FUNCTION;
        mark->is_code = is_own_function(survey, symbol->st_value);
        mark->offset &= survey->function_bit ? ~UINT64_C(1) : UINT64_MAX;
    }
    for (char **start = survey->mapping_symbols; type == STT_NOTYPE && *start; start++) {
        if (g_str_has_prefix(mark->name, *start)) {
            mark->kind = MARK_MAPPING;
            mark->is_code = g_strcmp0(*start, ini_value(survey->convention, "code-symbol")) == 0;
        }
    }
}

static void add_mark(Survey *survey, GElf_Sym *symbol, size_t section, const char *name) {
    GElf_Shdr header;
    Elf_Scn *home = elf_getscn(survey->elf, section);
    if (gelf_getshdr(home, &header) &&
        g_strcmp0(section_name(survey, &header), ini_value(survey->convention, "descriptors")) == 0)
        section = follow_descriptor(survey, home, header.sh_addr, symbol);
    if (!gelf_getshdr(elf_getscn(survey->elf, section), &header) || !holds_code(&header))
        return;
    Mark mark = {.section = section,
                 .offset =
                     symbol->st_value - (survey->header.e_type == ET_REL ? 0 : header.sh_addr),
                 .size = symbol->st_size,
                 .is_global = GELF_ST_BIND(symbol->st_info) != STB_LOCAL,
                 .name = name};
    classify(survey, symbol, &mark);
    /* An assembler's own labels mean nothing to the programmer. */
    bool is_temporary = mark.kind == MARK_LABEL && g_str_has_prefix(name, ".L");
    if (mark.offset < header.sh_size && !is_temporary)
        g_array_append_val(survey->marks, mark);
}

/* The table of the sections' numbers that do not fit in a symbol; NULL if the file needs none.
 * elf_scnshndx() knows it only in some versions of libelf. */
static Elf_Data *high_indices_of(Elf *elf, Elf_Scn *symbols) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB_SHNDX &&
            header.sh_link == elf_ndxscn(symbols))
            return elf_getdata(section, NULL);
    return NULL;
}

static bool add_marks(Survey *survey, Elf_Scn *table, size_t names) {
    Elf_Data *symbols = elf_getdata(table, NULL);
    Elf_Data *high_indices = high_indices_of(survey->elf, table);
    GElf_Sym symbol;
    Elf32_Word high_index = 0;
    for (int i = 0; gelf_getsymshndx(symbols, high_indices, i, &symbol, &high_index); i++) {
        const char *name = elf_strptr(survey->elf, names, symbol.st_name);
        if (name && *name && (symbol.st_shndx < SHN_LORESERVE || symbol.st_shndx == SHN_XINDEX))
            add_mark(survey, &symbol, symbol.st_shndx == SHN_XINDEX ? high_index : symbol.st_shndx,
                     name);
    }
    return symbols != NULL;
}

static int compare_marks(const void *a, const void *b) {
    const Mark *left = a;
    const Mark *right = b;
    /* Of a function's several names, the public one comes last, and so is shown. */
    const uint64_t keys[][2] = {{left->section, right->section},
                                {left->offset, right->offset},
                                {left->kind, right->kind},
                                {left->is_global, right->is_global},
                                {strspn(right->name, "_"), strspn(left->name, "_")}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* What the marks so far say about the bytes that follow. */
typedef struct {
    bool is_code;
    bool is_mapped; /* a mapping symbol has spoken */
    const Mark *owner;
} Region;

static void pass_mark(Region *region, const Mark *mark) {
    if (mark->kind == MARK_MAPPING || (mark->kind == MARK_FUNCTION && !region->is_mapped))
        region->is_code = mark->is_code;
    region->is_mapped |= mark->kind == MARK_MAPPING;
    bool is_inner_label = mark->kind == MARK_LABEL && region->owner && region->owner->size;
    if (mark->kind != MARK_MAPPING && !is_inner_label)
        region->owner = mark;
}

/* Where the owner ends, if that is before `limit`. */
static uint64_t region_end(const Region *region, uint64_t limit) {
    const Mark *owner = region->owner;
    return owner && owner->size && owner->size < limit - owner->offset ? owner->offset + owner->size
                                                                       : limit;
}

/* `next` is the index of the section's first mark, and moves past its last. */
static bool add_stretches(const Survey *survey, Elf_Scn *section, const GElf_Shdr *header,
                          size_t *next, GArray *stretches) {
    const Elf_Data *data = elf_rawdata(section, NULL);
    if (!data || !data->d_buf || data->d_size != header->sh_size)
        return false;
    Region region = {.is_code = is_own_function(survey, survey->header.e_entry)};
    for (uint64_t at = 0, end = 0; at < data->d_size; at = end) {
        end = data->d_size;
        if (region.owner && region_end(&region, end) == at)
            region.owner = NULL;
        for (; *next < survey->marks->len; ++*next) {
            const Mark *mark = &g_array_index(survey->marks, Mark, *next);
            if (mark->section != elf_ndxscn(section))
                break;
            if (mark->offset > at) {
                end = mark->offset;
                break;
            }
            pass_mark(&region, mark);
        }
        end = region_end(&region, end);
        const Mark *owner = region.owner;
        if (!region.is_code || (owner && owner->kind == MARK_DATA))
            continue;
        const char *name = owner ? owner->name : section_name(survey, header);
        Stretch stretch = {(const uint8_t *)data->d_buf + at, end - at,
                           (Place){.is_known = true,
                                   .address = header->sh_addr + at,
                                   .symbol = corpus_keep_symbol(survey->corpus, name),
                                   .offset = at - (owner ? owner->offset : 0)}};
        g_array_append_val(stretches, stretch);
    }
    return true;
}

GArray *elf_code_find(Elf *elf, const IniSection *convention, Corpus *corpus) {
    g_auto(GStrv) mapping_symbols = split_words(ini_value(convention, "mapping-symbols"));
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    Survey survey = {.elf = elf,
                     .convention = convention,
                     .mapping_symbols = mapping_symbols,
                     .function_bit = ini_value(convention, "function-bit"),
                     .marks = marks,
                     .corpus = corpus};
    size_t sections = 0;
    /* libelf shows a file that ends before its table of sections as having none. */
    if (!gelf_getehdr(elf, &survey.header) || elf_getshdrnum(elf, &sections) != 0 ||
        (survey.header.e_shoff && !sections) || elf_getshdrstrndx(elf, &survey.section_names) != 0)
        return NULL;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header))
            return NULL;
        bool has_symbols = header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM;
        if (has_symbols && !add_marks(&survey, section, header.sh_link))
            return NULL;
    }
    g_array_sort(marks, compare_marks);
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    size_t next_mark = 0;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && holds_code(&header) &&
            !add_stretches(&survey, section, &header, &next_mark, stretches))
            return NULL;
    return g_steal_pointer(&stretches);
}
