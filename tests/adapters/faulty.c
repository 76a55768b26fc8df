/* A decoder of four AArch64 hints: it is right on two, hangs on one and crashes on another. */
#include "teasel/decoder.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NOP = 0x1f, YIELD = 0x3f, WFE = 0x5f, WFI = 0x7f };

const char *teasel_open(void) {
    return NULL;
}

const char *teasel_version(void) {
    return "1.0";
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    if (size < 4 || memcmp(bytes + 1, "\x20\x03\xd5", 3) != 0)
        return 0;
    if (bytes[0] == YIELD)
        for (;;)
            pause();
    if (bytes[0] == WFE)
        raise(SIGABRT);
    snprintf(text, capacity, "%s", bytes[0] == NOP ? "nop" : "wfi");
    return bytes[0] == NOP || bytes[0] == WFI ? 4 : 0;
}
