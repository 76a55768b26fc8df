/* The smallest adapter: it decodes one kind of x86-64 instruction. Copy it, and call your library.
 *
 *   teasel add tiny --adapter examples/adapter.c
 *   teasel check --arch x86_64 --blame tiny 4801d8
 */
#include <stdio.h>
#include <teasel/decoder.h>

const char *teasel_open(void) {
    if (teasel_option_has("isa", "x86_64") && teasel_option_has("syntax", "att"))
        return NULL;
    return "it decodes only x86_64, in AT&T syntax";
}

const char *teasel_version(void) {
    return "1.0";
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    static const char *const names[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"};
    if (size < 3 || bytes[0] != 0x48 || bytes[1] != 0x01 || bytes[2] < 0xc0)
        return 0;
    snprintf(text, capacity, "add %%%s,%%%s", names[bytes[2] >> 3 & 7], names[bytes[2] & 7]);
    return 3;
}
