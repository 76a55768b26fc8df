#include "explore/mutate.h"

#include "explore/mask.h"

enum { CORNER_FIELDS = 4 };

void mutate_structure(const BitMap *map, GArray *mutants) {
    for (unsigned first = 0; first < 8 * map->length; first++) {
        if (map->labels[first] != LABEL_STRUCTURAL)
            continue;
        Bytes single = map->input;
        bytes_flip(&single, first);
        g_array_append_val(mutants, single);
        for (unsigned second = first + 1; second < 8 * map->length; second++) {
            if (map->labels[second] != LABEL_STRUCTURAL)
                continue;
            Bytes pair = single;
            bytes_flip(&pair, second);
            g_array_append_val(mutants, pair);
        }
    }
}

void mutate_fields(const BitMap *map, Random *random, GArray *mutants) {
    Label last = bit_map_last_field(map);
    Bytes all_random = map->input;
    for (Label field = 0; field <= last; field++) {
        Bytes places = bit_map_field(map, field);
        if (!bytes_count_ones(&places))
            continue;
        const uint64_t values[] = {random_next(random), 0, UINT64_MAX};
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            Bytes mutant = map->input;
            deposit_bits(&places, values[i], &mutant);
            g_array_append_val(mutants, mutant);
        }
        deposit_bits(&places, values[0], &all_random);
    }
    if (last >= 0)
        g_array_append_val(mutants, all_random);
}

void mutate_widely(const BitMap *map, GArray *mutants) {
    BitMap wider = *map;
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        if (map->labels[bit] == LABEL_RESERVED || map->labels[bit] == 0)
            wider.labels[bit] = LABEL_STRUCTURAL;
    mutate_structure(&wider, mutants);
}

unsigned bit_map_corner_count(const BitMap *map) {
    return 1U << CLAMP(bit_map_last_field(map), 1, CORNER_FIELDS);
}

BitMap bit_map_at_corner(const BitMap *map, unsigned corner) {
    BitMap cornered = *map;
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        if (map->labels[bit] > 0)
            bytes_set_bit(&cornered.input, bit,
                          corner >> (map->labels[bit] - 1) % CORNER_FIELDS & 1);
    return cornered;
}

void mutate_singly(const BitMap *map, GArray *mutants) {
    for (unsigned bit = 0; bit < 8 * map->length; bit++) {
        if (map->is_inner[bit])
            continue;
        g_array_append_val(mutants, map->input);
        bytes_flip(bytes_at(mutants, mutants->len - 1), bit);
    }
}

void mutate_prefixes(const Isa *isa, const Bytes *input, GArray *mutants) {
    for (size_t i = 0; i < isa->encoding.prefix_bytes.size; i++) {
        Bytes prefixed =
            bytes_prepend(input, isa->encoding.prefix_bytes.at[i], isa->encoding.max_length);
        g_array_append_val(mutants, prefixed);
    }
}
