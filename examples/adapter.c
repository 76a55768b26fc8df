/* The smallest adapter: it knows three x86-64 instructions. Copy it, and call your library.
 *
 *   teasel add tiny --adapter examples/adapter.c
 *   teasel check --arch x86_64 --blame tiny 0f05
 */
#include <stdio.h>
#include <string.h>
#include <teasel/decoder.h>

static const struct {
    const char *bytes;
    const char *text;
} instructions[] = {{"\x90", "nop"}, {"\x0f\x05", "syscall"}, {"\x48\x0f\x07", "sysretq"}};

const char *teasel_open(void) {
    return teasel_option_has("isa", "x86_64") ? NULL : "it decodes only x86_64";
}

const char *teasel_version(void) {
    return "1.0";
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    for (size_t i = 0; i < sizeof instructions / sizeof *instructions; i++) {
        size_t length = strlen(instructions[i].bytes);
        if (length <= size && memcmp(bytes, instructions[i].bytes, length) == 0) {
            snprintf(text, capacity, "%s", instructions[i].text);
            return length;
        }
    }
    return 0;
}
