#include "explore/mutate.h"

#include "explore/mask.h"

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

static Bytes field_bits(const BitMap *map, Label field) {
    Bytes places = {.size = (uint8_t)map->length};
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        if (map->labels[bit] == field)
            bytes_flip(&places, bit);
    return places;
}

void mutate_fields(const BitMap *map, Random *random, GArray *mutants) {
    Label last = LABEL_UNUSED;
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        last = MAX(last, map->labels[bit]);
    Bytes all_random = map->input;
    for (Label field = 0; field <= last; field++) {
        Bytes places = field_bits(map, field);
        if (!count_bits(&places))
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
