#include "isa/encoding.h"

#include <string.h>

/* An opcode lies within the first few bytes after the prefixes. Between the next few and the last
 * there is only an address. */
enum { OPCODE_BYTES = 5, BYTES_BEFORE_ADDRESS = 7 };

unsigned encoding_prefix_count(const Encoding *encoding, const Bytes *bytes) {
    unsigned count = 0;
    while (count + 1 < bytes->size && encoding->prefixes[bytes->at[count]].class)
        count++;
    return count;
}

Bytes encoding_without_prefixes(const Encoding *encoding, Bytes instruction) {
    unsigned prefixes = encoding_prefix_count(encoding, &instruction);
    return bytes_from(instruction.at + prefixes, instruction.size - prefixes);
}

Bytes encoding_padded(const Encoding *encoding, Bytes input) {
    random_pad(&(Random){0}, &input, encoding->max_length);
    return input;
}

const FieldLayout *encoding_layout(const Encoding *encoding, const Bytes *instruction) {
    unsigned start = encoding_prefix_count(encoding, instruction);
    for (size_t i = 0; i < encoding->layouts->len; i++) {
        const FieldLayout *layout = &g_array_index(encoding->layouts, FieldLayout, i);
        if (opcode_set_has(layout->opcode, instruction, start))
            return layout;
    }
    return NULL;
}

const NamedField *layout_field(const FieldLayout *layout, const char *name) {
    for (size_t i = 0; layout && i < layout->count; i++)
        if (g_str_equal(layout->at[i].name, name))
            return &layout->at[i];
    return NULL;
}

bool encoding_field_value(const Encoding *encoding, const Bytes *instruction, const char *name,
                          uint64_t *value) {
    const NamedField *field = layout_field(encoding_layout(encoding, instruction), name);
    Bytes bare = encoding_without_prefixes(encoding, *instruction);
    *value = 0;
    for (unsigned i = 0; field && i < field->width; i++) {
        if (field->places[i] / 8 >= bare.size)
            return false;
        *value = *value << 1 | bytes_bit(&bare, field->places[i]);
    }
    return field;
}

const char *encoding_changed_field(const Encoding *encoding, const Bytes *instruction,
                                   const Bytes *other) {
    const FieldLayout *layout = encoding_layout(encoding, instruction);
    unsigned start = encoding_prefix_count(encoding, instruction);
    for (size_t i = 0; layout && i < layout->count; i++)
        for (unsigned byte = start; byte < instruction->size; byte++)
            if ((instruction->at[byte] ^ other->at[byte]) & layout->at[i].bits.at[byte - start])
                return layout->at[i].name;
    return NULL;
}

/* An instruction whose neighbours are being listed. */
typedef struct {
    const Encoding *encoding;
    Bytes bytes;
    unsigned start; /* of its opcode */
    GArray *neighbours;
} Origin;

static void add(const Origin *origin, Bytes neighbour) {
    if (!bytes_equal(&neighbour, &origin->bytes))
        g_array_append_val(origin->neighbours, neighbour);
}

static void add_flips(const Origin *origin, unsigned first_byte, unsigned end) {
    for (unsigned bit = 8 * first_byte; bit < 8 * end; bit++)
        if (bit / 8 < origin->start + BYTES_BEFORE_ADDRESS || bit / 8 + 1 == end)
            add(origin, bytes_flipped(origin->bytes, bit));
}

void neighbours_by_flips(const Bytes *input, const Bytes *places, bool alone, GArray *neighbours) {
    unsigned bits = 8U * MIN(input->size, places->size);
    for (unsigned first = 0; first < bits; first++) {
        if (!bytes_bit(places, first))
            continue;
        Bytes single = bytes_flipped(*input, first);
        if (alone)
            g_array_append_val(neighbours, single);
        for (unsigned second = first + 1; second < bits; second++) {
            if (!bytes_bit(places, second))
                continue;
            Bytes pair = bytes_flipped(single, second);
            g_array_append_val(neighbours, pair);
        }
    }
}

/* `places` is counted from the opcode's start. */
static void add_pairs(const Origin *origin, const Bytes *places) {
    Bytes shifted = {.size = origin->bytes.size};
    memcpy(shifted.at + origin->start, places->at, shifted.size - origin->start);
    neighbours_by_flips(&origin->bytes, &shifted, false, origin->neighbours);
}

static unsigned opcode_size(const Origin *origin) {
    unsigned size = origin->bytes.size - origin->start;
    return origin->encoding->shape == SHAPE_WORDS ? size : MIN(size, OPCODE_BYTES);
}

static void add_small_fields_cleared(const Origin *origin) {
    enum { WIDTH = 3 };
    unsigned bits = origin->encoding->shape == SHAPE_WORDS ? 8U * origin->bytes.size : 0;
    for (unsigned first = 0; first + WIDTH <= bits; first++) {
        Bytes cleared = origin->bytes;
        for (unsigned bit = first; bit < first + WIDTH; bit++)
            bytes_set_bit(&cleared, origin->encoding->big_endian ? bit : bit ^ 7, false);
        if (bytes_count_ones(&cleared) + 1 < bytes_count_ones(&origin->bytes))
            add(origin, cleared);
    }
}

static void add_values(const Origin *origin, Bytes bytes, unsigned place) {
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        bytes.at[place] = (uint8_t)value;
        add(origin, bytes);
    }
}

static void add_opcodes(const Origin *origin) {
    Bytes shortened = origin->bytes;
    for (unsigned i = 0; i < opcode_size(origin); i++) {
        add_values(origin, origin->bytes, origin->start + i);
        if (i > 0 && origin->encoding->shape == SHAPE_PREFIXED_BYTES) {
            shortened = bytes_without(&shortened, origin->start);
            add_values(origin, shortened, origin->start);
        }
    }
}

static void add_field_values(const Origin *origin, const NamedField *field) {
    Bytes levelled[] = {origin->bytes, origin->bytes};
    unsigned changes[] = {0, 0};
    for (unsigned bit = 8 * origin->start; bit < 8U * origin->bytes.size; bit++) {
        if (!bytes_bit(&field->bits, bit - 8 * origin->start))
            continue;
        add(origin, bytes_flipped(origin->bytes, bit));
        bytes_flip(&levelled[bytes_bit(&origin->bytes, bit)], bit);
        changes[bytes_bit(&origin->bytes, bit)]++;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(levelled); i++)
        if (changes[i] > 1)
            add(origin, levelled[i]);
    /* The one value of a two-bit field that is still missing. */
    if (changes[0] == 1 && changes[1] == 1) {
        for (unsigned i = 0; i < origin->bytes.size; i++)
            levelled[0].at[i] ^= levelled[1].at[i] ^ origin->bytes.at[i];
        add(origin, levelled[0]);
    }
}

static void add_field_changes(const Origin *origin, Move move) {
    const FieldLayout *layout = encoding_layout(origin->encoding, &origin->bytes);
    Bytes named = {0};
    for (size_t i = 0; layout && i < layout->count; i++) {
        for (size_t byte = 0; byte < MAX_BYTES; byte++)
            named.at[byte] |= layout->at[i].bits.at[byte];
        if (move == MOVE_FIELD)
            add_field_values(origin, &layout->at[i]);
    }
    if (move == MOVE_TWO_FIELD_BITS)
        add_pairs(origin, &named);
}

static void add_fewer_prefixes(const Origin *origin) {
    Bytes bare = encoding_without_prefixes(origin->encoding, origin->bytes);
    if (origin->start > 1)
        add(origin, bare);
    for (unsigned i = origin->start; origin->start > 2 && i-- > 0;)
        add(origin, bytes_prepend(&bare, origin->bytes.at[i], MAX_BYTES));
    for (unsigned i = 0; i < origin->start; i++)
        add(origin, bytes_without(&origin->bytes, i));
}

static void add_with_prefix(const Origin *origin, unsigned place, uint8_t prefix) {
    Bytes changed = origin->bytes;
    changed.at[place] = prefix;
    if (origin->encoding->prefixes[prefix].class)
        add(origin, changed);
}

static void add_plain_bits(const Origin *origin) {
    const FieldLayout *layout = encoding_layout(origin->encoding, &origin->bytes);
    for (unsigned bit = 8 * origin->start; layout && bit < 8U * origin->bytes.size; bit++)
        if (bytes_bit(&layout->plain[!bytes_bit(&origin->bytes, bit)], bit - 8 * origin->start))
            add(origin, bytes_flipped(origin->bytes, bit));
}

/* Each step leads to a lower input in one fixed order, so repeating them ends. */
static void add_plainer_prefixes(const Origin *origin) {
    const Bytes *inert = &origin->encoding->inert_prefix;
    const uint8_t *bytes = origin->bytes.at;
    for (unsigned i = origin->start; i-- > 0;) {
        const Prefix *prefix = &origin->encoding->prefixes[bytes[i]];
        if (inert->size && bytes[i] == inert->at[0])
            continue;
        if (inert->size)
            add_with_prefix(origin, i, inert->at[0]);
        add_with_prefix(origin, i, prefix->plainest);
        for (unsigned flag = 1; flag <= prefix->flags; flag *= 2)
            add_with_prefix(origin, i, (uint8_t)(bytes[i] & ~(flag & prefix->flags)));
    }
    for (unsigned i = 1; i < origin->start; i++) {
        Bytes sorted = origin->bytes;
        sorted.at[i - 1] = MIN(bytes[i - 1], bytes[i]);
        sorted.at[i] = MAX(bytes[i - 1], bytes[i]);
        add(origin, sorted);
    }
}

static void add_more_prefixes(const Origin *origin) {
    const Encoding *encoding = origin->encoding;
    for (size_t i = 0; i < encoding->prefix_bytes.size; i++) {
        Bytes longer =
            bytes_prepend(&origin->bytes, encoding->prefix_bytes.at[i], encoding->max_length);
        g_array_append_val(origin->neighbours, longer);
    }
}

static void add_cuts(const Origin *origin) {
    for (unsigned size = 1; size < origin->bytes.size; size++)
        if (encoding_allows_length(origin->encoding, size))
            add(origin, bytes_cut(&origin->bytes, size));
}

void encoding_neighbours(const Encoding *encoding, const Bytes *instruction, Move move,
                         GArray *neighbours) {
    Origin origin = {encoding, *instruction, encoding_prefix_count(encoding, instruction),
                     neighbours};
    Bytes opcode = {0};
    switch (move) {
    case MOVE_PREFIX_BIT:
        add_flips(&origin, 0, origin.start);
        break;
    case MOVE_BIT:
        add_flips(&origin, origin.start, instruction->size);
        break;
    case MOVE_ANY_BIT:
        for (unsigned bit = 8 * origin.start; bit < 8U * instruction->size; bit++)
            add(&origin, bytes_flipped(*instruction, bit));
        break;
    case MOVE_TWO_BITS:
        memset(opcode.at, UINT8_MAX, opcode_size(&origin));
        add_pairs(&origin, &opcode);
        break;
    case MOVE_SMALL_FIELD:
        add_small_fields_cleared(&origin);
        break;
    case MOVE_OPCODE:
        add_opcodes(&origin);
        break;
    case MOVE_FIELD:
    case MOVE_TWO_FIELD_BITS:
        add_field_changes(&origin, move);
        break;
    case MOVE_FEWER_PREFIXES:
        add_fewer_prefixes(&origin);
        break;
    case MOVE_PLAINER_PREFIX:
        add_plainer_prefixes(&origin);
        add_plain_bits(&origin);
        break;
    case MOVE_MORE_PREFIXES:
        add_more_prefixes(&origin);
        break;
    case MOVE_CUT:
        add_cuts(&origin);
        break;
    }
}

void encoding_prefix_runs(const Encoding *encoding, const Bytes *instruction, Random *random,
                          GArray *neighbours) {
    const Bytes *prefixes = &encoding->prefix_bytes;
    const unsigned sizes[] = {instruction->size + 3U, instruction->size + 4U, encoding->max_length,
                              encoding->max_length + 1};
    for (size_t i = 0; prefixes->size && i < G_N_ELEMENTS(sizes); i++) {
        /* A long run of different prefixes is nearly always invalid for another reason. */
        uint8_t repeated = prefixes->at[random_next(random) % prefixes->size];
        Bytes run = *instruction;
        while (run.size < MIN(sizes[i], (unsigned)MAX_BYTES)) {
            uint8_t prefix = sizes[i] < encoding->max_length
                                 ? prefixes->at[random_next(random) % prefixes->size]
                                 : repeated;
            run = bytes_prepend(&run, prefix, MAX_BYTES);
        }
        random_pad(random, &run, encoding->max_length);
        g_array_append_val(neighbours, run);
    }
}
