/* A decoder of AArch64's hints that is right on two, and has one fault on each of six others. */
#include "teasel/decoder.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    NOP = 0x1f,
    HANGS = 0x3f,
    CRASHES = 0x5f,
    WFI = 0x7f,
    LEAKS = 0x9f,
    EATS_MEMORY = 0xbf,
    PRINTS_DIRECTIVES = 0xdf,
    OMITS_NUL = 0xff,
};

/* Slowly, so that a test needs little memory before Teasel looks. */
static void leak_a_mebibyte(void) {
    static void *volatile block;
    block = memset(malloc(1 << 20), 1, 1 << 20);
    (void)block;
    usleep(2000);
}

static const char *text_of(uint8_t hint) {
    switch (hint) {
    case NOP:
        return "nop";
    case WFI:
        return "wfi";
    case LEAKS:
        return "sev";
    default:
        return "nop\n.include \"trap\"\r\n.end\033[2J\xff";
    }
}

const char *teasel_open(void) {
    return NULL;
}

const char *teasel_version(void) {
    return "1.0";
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    if (size < 4 || memcmp(bytes + 1, "\x20\x03\xd5", 3) != 0)
        return 0;
    while (bytes[0] == HANGS)
        pause();
    if (bytes[0] == CRASHES)
        raise(SIGABRT);
    if (bytes[0] == LEAKS)
        leak_a_mebibyte();
    while (bytes[0] == EATS_MEMORY)
        leak_a_mebibyte();
    snprintf(text, capacity, "%s", text_of(bytes[0]));
    if (bytes[0] == OMITS_NUL)
        memset(text, 'x', capacity);
    return (bytes[0] & NOP) == NOP ? 4 : 0;
}
