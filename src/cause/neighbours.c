#include "cause/neighbours.h"

enum { OPCODE_BYTES = 5 }; /* opcodes lie at the start of a long instruction */

static void append_flips(Bytes base, unsigned start, unsigned end, bool in_pairs,
                         GArray *neighbours) {
    for (unsigned first = 8 * start; first < 8 * end; first++) {
        Bytes single = bytes_flipped(base, first);
        g_array_append_val(neighbours, single);
        for (unsigned second = first + 1; in_pairs && second < 8 * end; second++) {
            Bytes pair = bytes_flipped(single, second);
            g_array_append_val(neighbours, pair);
        }
    }
}

static void append_values(Bytes base, unsigned place, GArray *neighbours) {
    for (unsigned change = 1; change <= UINT8_MAX; change++) {
        g_array_append_val(neighbours, base);
        bytes_at(neighbours, neighbours->len - 1)->at[place] ^= (uint8_t)change;
    }
}

void neighbours_append(const Isa *isa, const Bytes *instruction, Reach reach, GArray *neighbours) {
    unsigned start = encoding_prefix_count(&isa->encoding, instruction);
    unsigned end = instruction->size;
    if (reach != ONE_BIT && isa->encoding.prefix_bytes.size)
        end = MIN(end, start + OPCODE_BYTES);
    Bytes base = encoding_padded(&isa->encoding, *instruction);
    g_array_append_val(neighbours, base);
    if (reach <= TWO_BITS)
        append_flips(base, start, end, reach == TWO_BITS, neighbours);
    for (unsigned place = start; reach >= ONE_BYTE && place < end; place++)
        append_values(base, place, neighbours);
    for (unsigned cut = start + 1; reach == OTHER_HEAD && cut < end; cut++) {
        base = encoding_padded(&isa->encoding, bytes_without(&base, start));
        append_values(base, start, neighbours);
    }
}
