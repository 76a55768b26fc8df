#include "explore/tables.h"

#include "explore/mutate.h"

/* Many instructions share a table, so only some go on to those beside it. A long way to the opcode
 * has more bits to flip, and is shared by far more instructions. */
enum { LONGEST_SHORT_WAY = 3, ONE_IN_SHORT = 4, ONE_IN_LONG = 64 };

static bool selects_mnemonic(Label label) {
    return label == 0 || label == LABEL_RESERVED;
}

static bool holds_no_operand(Label label) {
    return selects_mnemonic(label) || label == LABEL_STRUCTURAL;
}

/* The last byte in which at least so many bits pass a test; the first if there is none. */
static unsigned last_byte_with(const BitMap *map, unsigned fewest, bool (*passes)(Label)) {
    for (unsigned byte = map->length; byte-- > 1;) {
        unsigned count = 0;
        for (unsigned bit = 8 * byte; bit < 8 * byte + 8; bit++)
            count += passes(map->labels[bit]);
        if (count >= fewest)
            return byte;
    }
    return 0;
}

/* Some opcodes go on in the next byte, so half of the probes get a random one. */
static void sweep_byte(const Bytes *input, unsigned byte, Random *random, GArray *probes) {
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        Bytes probe = *input;
        probe.at[byte] = (uint8_t)value;
        uint64_t draw = random_next(random);
        if (draw >> 8 & 1 && byte + 1 < probe.size)
            probe.at[byte + 1] = (uint8_t)draw;
        g_array_append_val(probes, probe);
    }
}

void probe_tables(const BitMap *map, Random *random, GArray *probes) {
    unsigned opcode = last_byte_with(map, 8, holds_no_operand);
    bool is_short = opcode <= LONGEST_SHORT_WAY;
    if (is_short)
        sweep_byte(&map->input, last_byte_with(map, 1, selects_mnemonic), random, probes);
    if (random_next(random) % (is_short ? ONE_IN_SHORT : ONE_IN_LONG))
        return;
    /* A field that an instruction lacks is mostly all ones. Another first byte is another kind of
     * encoding, which other instructions stand for. */
    Bytes ones = bit_map_at_corner(map, bit_map_corner_count(map) - 1).input;
    sweep_byte(&ones, opcode, random, probes);
    for (unsigned bit = 8; bit < 8 * opcode; bit++) {
        Bytes flipped = bytes_flipped(ones, bit);
        sweep_byte(&flipped, opcode, random, probes);
    }
}
