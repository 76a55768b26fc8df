/* libopcodes, from GNU binutils 2.39 or later. Settings: machine (as for objdump -m) and options
 * (as for objdump -M). */
#include "teasel/decoder.h"

#define PACKAGE "teasel" /* bfd.h insists on it */
#include <dis-asm.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static disassemble_info info;
static disassembler_ftype print_instruction;
static char *next, *end;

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
    return text[strspn(text, " \t")] == '.' || strstr(text, "(bad)") || strstr(text, "bad}") ||
           strstr(text, "%?") || strstr(text, "unknown") || strstr(text, "out of bounds");
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    next = text;
    end = text + capacity - 1;
    info.buffer = (bfd_byte *)bytes;
    info.buffer_length = size;
    int length = print_instruction(0, &info);
    *next = '\0';
    return length <= 0 || is_rejection(text) ? 0 : (size_t)length;
}
