/* Usage: describe formats|opcode-bits ARCH DECODER
 * Prints a line for each line of hex that the decoder accepts: its mnemonic, a tab, and either its
 * format string or a mask of the bits whose flip changes the mnemonic or makes it invalid. */
#include "base/error.h"
#include "base/paths.h"
#include "decode/choice.h"
#include "decode/worker_set.h"
#include "text/format.h"

#include <stdio.h>

enum { BATCH = 1024, TIMEOUT_SECONDS = 2 };

static void print_formats(const Isa *isa, const GArray *inputs, const Answer *answers) {
    for (size_t i = 0; i < inputs->len; i++) {
        Span mnemonic = mnemonic_of(isa, answers[i].text);
        if (!mnemonic.size)
            continue;
        Format format;
        format_of(isa, answers[i].text, &format);
        printf("%.*s\t%.*s\n", (int)mnemonic.size, mnemonic.start, (int)format.size, format.text);
    }
}

static void print_opcode_bits(const Isa *isa, WorkerSet *workers, const GArray *inputs,
                              const Answer *answers) {
    g_autoptr(GArray) flips = bytes_array_new();
    for (size_t i = 0; i < inputs->len; i++) {
        /* Padded, so that a flip that lengthens the instruction does not make it invalid. */
        Bytes padded = *bytes_at(inputs, i);
        padded = encoding_padded(&isa->encoding, padded);
        for (unsigned bit = 0; bit < 8 * answers[i].length; bit++) {
            g_array_append_val(flips, padded);
            bytes_flip(bytes_at(flips, flips->len - 1), bit);
        }
    }
    g_auto(Answers) flipped = {0};
    worker_set_ask_bytes(workers, 0, flips, &flipped);
    const Answer *next = flipped.at;
    for (size_t i = 0; i < inputs->len; i++) {
        Span mnemonic = mnemonic_of(isa, answers[i].text);
        char mask[MAX_BITS + 1] = "";
        for (unsigned bit = 0; bit < 8 * answers[i].length; bit++)
            mask[bit] = span_equal(mnemonic, mnemonic_of(isa, next++->text)) ? '0' : '1';
        if (mnemonic.size)
            printf("%.*s\t%s\n", (int)mnemonic.size, mnemonic.start, mask);
    }
}

static bool read_batch(GArray *inputs) {
    g_array_set_size(inputs, 0);
    for (char line[256]; inputs->len < BATCH && fgets(line, sizeof line, stdin);) {
        Bytes input = {0};
        g_autoptr(GError) error = NULL;
        bytes_parse(g_strchomp(line), &input, &error);
        die_on(error);
        g_array_append_val(inputs, input);
    }
    return inputs->len > 0;
}

int main(int argc, char **argv) {
    if (argc != 4)
        die("usage: describe formats|opcode-bits ARCH DECODER");
    paths_init(argv[0]);
    g_autoptr(GError) error = NULL;
    Isa *isa = isa_load(argv[2], NULL, &error);
    die_on(error);
    Roster roster = {.timeout_seconds = TIMEOUT_SECONDS};
    if (choose_decoders(&(Choice){.names = argv[3]}, isa, &roster, &error))
        start_decoders(isa, &roster, &error);
    die_on(error);
    g_auto(WorkerSet) workers = {.roster = &roster};
    g_auto(Answers) answers = {0};
    g_autoptr(GArray) inputs = bytes_array_new();
    while (read_batch(inputs)) {
        worker_set_ask_bytes(&workers, 0, inputs, &answers);
        if (g_str_equal(argv[1], "formats"))
            print_formats(isa, inputs, answers.at);
        else
            print_opcode_bits(isa, &workers, inputs, answers.at);
    }
    return 0;
}
