/* Usage: bare_loop DECODES KEY=VALUE...
 * Linked with an adapter, decodes the lines of hex round and round, and prints the decodes a
 * CPU-second. Nothing is done with the answers, so this is the limit for those inputs. */
#include "settings.h"

#include "teasel/decoder.h"

#include <glib.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_BYTES = 32 };

typedef struct {
    uint8_t size;
    uint8_t padded[2 * MOST_BYTES];
} Input;

static sigjmp_buf after_crash;

static void skip_input(int signal_number) {
    (void)signal_number;
    siglongjmp(after_crash, 1);
}

static GArray *read_inputs(void) {
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        Input input = {0};
        for (const char *hex = line; input.size < MOST_BYTES && g_ascii_isxdigit(*hex); hex += 2)
            input.padded[input.size++] = (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
        g_array_append_val(inputs, input);
    }
    return inputs;
}

static void decode_all(const GArray *inputs, size_t decodes) {
    const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = skip_input}, NULL);
    volatile size_t done = 0;
    sigsetjmp(after_crash, 1);
    while (done < decodes) {
        const Input *input = &g_array_index(inputs, Input, done++ % inputs->len);
        char text[1024];
        teasel_decode(input->padded, input->size, text, sizeof text);
    }
}

int main(int argc, char **argv) {
    g_autoptr(GArray) inputs = read_inputs();
    if (argc < 2 || !inputs->len) {
        fputs("usage: bare_loop DECODES KEY=VALUE... < HEX_LINES\n", stderr);
        return 2;
    }
    open_adapter(argv + 2);
    size_t decodes = strtoul(argv[1], NULL, 10);
    clock_t start = clock();
    decode_all(inputs, decodes);
    printf("%.0f\n", (double)decodes * CLOCKS_PER_SEC / (double)(clock() - start));
    return 0;
}
