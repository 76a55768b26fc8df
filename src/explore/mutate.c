#include "explore/mutate.h"

#include "explore/mask.h"

enum { CORNER_FIELDS = 4 };

void mutate_structure(const BitMap *map, GArray *mutants) {
    Bytes places = bit_map_field(map, LABEL_STRUCTURAL);
    neighbours_by_flips(&map->input, &places, true, mutants);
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
        Bytes mutant = bytes_flipped(map->input, bit);
        if (!map->is_inner[bit])
            g_array_append_val(mutants, mutant);
    }
}
