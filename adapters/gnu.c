/* libopcodes, from GNU binutils 2.39 or later. Settings: machine (as for objdump -m), options (as
 * for objdump -M), mapping-symbol, rejection-marks, cut-at and reset-bytes; see
 * docs/architectures.md. */
#include "teasel/decoder.h"

#define PACKAGE "teasel" /* bfd.h insists on it */
#include <dis-asm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static disassemble_info info;
static disassembler_ftype print_instruction;
static char *next, *end;
static const char *cut_at;
static uint8_t reset_bytes[16];
static size_t reset_size;
static const char *marks[32] = {"(bad)", "bad}", "%?", "unknown", "out of bounds"};

static int append(const char *format, va_list arguments) {
    size_t room = (size_t)(end - next);
    size_t size = 0;
    /* Most calls print one string, and vsnprintf() would take a third of the time. */
    bool counted = strcmp(format, "%.*s") == 0;
    if (counted || strcmp(format, "%s") == 0 || !strchr(format, '%')) {
        size_t limit = counted ? (size_t)va_arg(arguments, int) : room;
        const char *piece = format[0] == '%' ? va_arg(arguments, const char *) : format;
        size = strnlen(piece, limit < room ? limit : room);
        memcpy(next, piece, size);
    } else {
        size = (size_t)vsnprintf(next, room + 1, format, arguments);
    }
    next += size < room ? size : room;
    return (int)size;
}

static int print_plain(void *stream, const char *format, ...) {
    (void)stream;
    va_list arguments;
    va_start(arguments, format);
    int size = append(format, arguments);
    va_end(arguments);
    return size;
}

static int print_styled(void *stream, enum disassembler_style style, const char *format, ...) {
    (void)stream;
    (void)style;
    va_list arguments;
    va_start(arguments, format);
    int size = append(format, arguments);
    va_end(arguments);
    return size;
}

static void print_address(bfd_vma address, disassemble_info *unused) {
    print_plain(unused, "0x%llx", (unsigned long long)address);
}

/* Some targets learn their extensions only from a symbol in the object, and then keep them. */
static void show_mapping_symbol(const char *name) {
    bfd object = {.xvec = bfd_find_target("elf64-little", NULL)};
    asymbol symbol = {.the_bfd = &object, .name = name, .section = bfd_abs_section_ptr};
    info.symtab = (asymbol *[]){&symbol};
    info.symtab_size = 1;
    char text[256];
    teasel_decode((uint8_t[32]){0}, 32, text, sizeof text);
    info.symtab = NULL;
    info.symtab_size = 0;
}

static void add_marks(const char *setting) {
    static char words[512];
    snprintf(words, sizeof words, "%s", setting);
    char *rest = words;
    for (size_t i = 0; i + 1 < sizeof marks / sizeof *marks; i++)
        marks[i] = marks[i] ? marks[i] : strtok_r(rest, " ", &rest);
}

const char *teasel_open(void) {
    const bfd_arch_info_type *machine = bfd_scan_arch(teasel_option("machine", ""));
    bool big = teasel_option_has("byte-order", "big");
    print_instruction = machine ? disassembler(machine->arch, big, machine->mach, NULL) : NULL;
    if (!print_instruction)
        return "this libopcodes was built without the machine";
    init_disassemble_info(&info, NULL, print_plain, print_styled);
    info.arch = machine->arch;
    info.mach = machine->mach;
    info.endian = info.endian_code = big ? BFD_ENDIAN_BIG : BFD_ENDIAN_LITTLE;
    info.print_address_func = print_address;
    info.disassembler_options = teasel_option("options", NULL);
    disassemble_init_for_target(&info);
    add_marks(teasel_option("rejection-marks", ""));
    cut_at = teasel_option("cut-at", NULL);
    for (const char *hex = teasel_option("reset-bytes", "");
         hex[0] && hex[1] && reset_size < sizeof reset_bytes; hex += 2)
        reset_bytes[reset_size++] = (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    if (teasel_option("mapping-symbol", NULL))
        show_mapping_symbol(teasel_option("mapping-symbol", NULL));
    return NULL;
}

const char *teasel_version(void) {
#ifdef TEASEL_LIBRARY_VERSION
    return TEASEL_LIBRARY_VERSION;
#else
    return "unknown"; /* the library has no way to ask */
#endif
}

/* libopcodes rejects bytes by printing data, or a mark where the bad part would stand. */
static bool is_rejection(const char *text) {
    for (const char **mark = marks; *mark; mark++)
        if (strstr(text, *mark))
            return true;
    char first = text[strspn(text, " \t")];
    return first == '.' || first == '0'; /* a directive, or a bare number */
}

/* `bytes` lie at address 0. */
static int print_at(size_t address, const uint8_t *bytes, size_t size, char *text) {
    next = text;
    info.buffer = (bfd_byte *)bytes;
    info.buffer_length = size;
    return print_instruction(address, &info);
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    end = text + capacity - 1;
    /* Instructions that end whatever state the last input began. */
    int length = 1;
    for (size_t address = 0; address < reset_size && length > 0; address += (size_t)length)
        length = print_at(address, reset_bytes, reset_size, text);
    length = print_at(0, bytes, size, text);
    *next = '\0';
    if (cut_at)
        text[strcspn(text, cut_at)] = '\0';
    return length <= 0 || is_rejection(text) ? 0 : (size_t)length;
}
