/* libopcodes, from GNU binutils 2.39 or later. docs/architectures.md describes its settings. */
#include "teasel/helpers.h"

#define PACKAGE "teasel" /* bfd.h insists on it */
#include <dis-asm.h>
#include <errno.h>

static disassemble_info info;
static disassembler_ftype print_instruction;
static TeaselText output;
static const char *cut_at;
static uint8_t reset_bytes[16];
static size_t reset_size;
/* A mark in braces may have more after its start, as in {bad-nf}, or amid it, as in {baltd}. */
static const char *marks[32] = {"(bad)", "{ba", "bad}", "%?", "unknown", "out of bounds"};

static int print_styled(void *text, enum disassembler_style style, const char *format, ...) {
    (void)style;
    va_list arguments;
    va_start(arguments, format);
    int size = teasel_text_append(text, format, arguments);
    va_end(arguments);
    return size;
}

static void print_address(bfd_vma address, disassemble_info *own) {
    teasel_text_printf(own->stream, "0x%llx", (unsigned long long)address);
}

/* The library's own reader fails where the bytes pass the highest address. */
static int read_wrapping(bfd_vma address, bfd_byte *into, unsigned size, disassemble_info *own) {
    bfd_vma offset = address - own->buffer_vma;
    if (offset > own->buffer_length || size > own->buffer_length - offset)
        return EIO;
    memcpy(into, own->buffer + offset, size);
    return 0;
}

static void ignore_error(const char *format, va_list arguments) {
    (void)format, (void)arguments;
}

/* Some targets learn their extensions only from a symbol in the object, and then keep them. They
 * complain of those that they do not know, and go on. */
static void show_mapping_symbol(const char *name) {
    bfd object = {.xvec = bfd_find_target("elf64-little", NULL)};
    asection code = {.name = ".text", .flags = SEC_CODE, .owner = &object};
    asymbol symbol = {.the_bfd = &object, .name = name, .section = &code};
    bfd_error_handler_type complain = bfd_set_error_handler(ignore_error);
    info.section = &code;
    info.symtab = (asymbol *[]){&symbol};
    info.symtab_size = 1;
    teasel_decode((uint8_t[32]){0}, 32, (char[256]){0}, 256);
    bfd_set_error_handler(complain);
    info.section = NULL;
    info.symtab = NULL;
    info.symtab_size = 0;
}

const char *teasel_open(void) {
    const bfd_arch_info_type *machine = bfd_scan_arch(teasel_option("machine", ""));
    bool big = teasel_option_has("byte-order", "big");
    print_instruction = machine ? disassembler(machine->arch, big, machine->mach, NULL) : NULL;
    if (!print_instruction)
        return "this libopcodes was built without the machine";
    init_disassemble_info(&info, &output, teasel_text_printf, print_styled);
    info.arch = machine->arch;
    info.mach = machine->mach;
    info.endian = info.endian_code = big ? BFD_ENDIAN_BIG : BFD_ENDIAN_LITTLE;
    info.print_address_func = print_address;
    info.read_memory_func = read_wrapping;
    info.disassembler_options = teasel_option("options", NULL);
    disassemble_init_for_target(&info);
    teasel_option_words("rejection-marks", marks, sizeof marks / sizeof *marks);
    cut_at = teasel_option("cut-at", "");
    reset_size = teasel_option_bytes("reset-bytes", reset_bytes, sizeof reset_bytes);
    if (teasel_option("mapping-symbol", NULL))
        show_mapping_symbol(teasel_option("mapping-symbol", NULL));
    return NULL;
}

static const char *version = TEASEL_LIBRARY_VERSION;

static void take_version(const char *format, const char *release, const char *file, int line) {
    (void)format, (void)file, (void)line;
    const char *blank = strrchr(release, ' '); /* as in "(GNU Binutils) 2.46" */
    version = blank ? blank + 1 : release;
}

/* A shared library hides this, but has its version in the name of its file. */
__attribute__((weak)) void bfd_assert(const char *file, int line);

/* The library tells its version only to the handler of a failed assertion. */
const char *teasel_version(void) {
    if (bfd_assert) {
        bfd_assert_handler_type usual = bfd_set_assert_handler(take_version);
        bfd_assert("", 0);
        bfd_set_assert_handler(usual);
    }
    return version;
}

/* `bytes` lie at `start`. */
static int print_at(uint64_t start, size_t offset, const uint8_t *bytes, size_t size, char *text) {
    output.next = text;
    info.buffer = (bfd_byte *)bytes;
    info.buffer_vma = start;
    info.buffer_length = size;
    return print_instruction(start + offset, &info);
}

/* Prints instructions that end whatever state the last input began. */
static void print_reset_bytes(char *text, size_t capacity) {
    output.end = text + capacity - 1;
    int length = 1;
    for (size_t offset = 0; offset < reset_size && length > 0; offset += (size_t)length)
        length = print_at(0, offset, reset_bytes, reset_size, text);
}

static size_t teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                                 size_t capacity) {
    output.end = text + capacity - 1;
    int length = print_at(address, 0, bytes, size, text);
    *output.next = '\0';
    if (*cut_at)
        text[strcspn(text, cut_at)] = '\0';
    /* It rejects bytes with a mark where the bad part would stand, a directive or a bare number. */
    for (const char **mark = marks; length > 0 && *mark; mark++)
        if (strstr(text, *mark))
            return 0;
    char first = text[strspn(text, " \t")];
    return length <= 0 || first == '.' || first == '0' ? 0 : (size_t)length;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    print_reset_bytes(text, capacity);
    return teasel_decode_next(0, bytes, size, text, capacity);
}

void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    print_reset_bytes(reply->text, reply->capacity);
    teasel_decode_in_turn(request, reply, teasel_decode_next);
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities(void) {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT;
}
#endif
