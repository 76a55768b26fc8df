#include "explore/probes.h"

#include "explore/mask.h"

enum { WIDEST_SMALL_FIELD = 4, WIDEST_NARROW_FIELD = 6 };

static void add_value(const BitMap *map, const Bytes *places, uint64_t value, GArray *probes) {
    Bytes probe = map->input;
    deposit_bits(places, value, &probe);
    g_array_append_val(probes, probe);
}

static void add_every_value(const BitMap *map, const Bytes *places, GArray *probes) {
    unsigned width = bytes_count_ones(places);
    for (uint64_t value = 0; width && width <= WIDEST_SWEPT_FIELD && value >> width == 0; value++)
        add_value(map, places, value, probes);
}

static void add_places(Bytes *places, const Bytes *more) {
    for (size_t i = 0; i < places->size; i++)
        places->at[i] |= more->at[i];
}

void probe_every_value(const BitMap *map, Label field, GArray *probes) {
    Bytes places = bit_map_field(map, field);
    add_every_value(map, &places, probes);
}

void probe_small_fields_together(const BitMap *map, GArray *probes) {
    enum { NARROWEST_SELECTOR = 12, WIDEST_SELECTOR = 14 };
    Bytes places = {.size = (uint8_t)map->length};
    for (Label field = 1; field <= bit_map_last_field(map); field++) {
        Bytes more = bit_map_field(map, field);
        if (bytes_count_ones(&more) <= WIDEST_SMALL_FIELD)
            add_places(&places, &more);
    }
    if (bytes_count_ones(&places) >= NARROWEST_SELECTOR &&
        bytes_count_ones(&places) <= WIDEST_SELECTOR)
        add_every_value(map, &places, probes);
}

/* A register that an opcode fixes, if not the first, is mostly one of the last. */
static void add_telling_values(const BitMap *map, const Bytes *places, GArray *probes) {
    unsigned width = bytes_count_ones(places);
    if (width <= WIDEST_SMALL_FIELD)
        add_every_value(map, places, probes);
    else if (width <= WIDEST_NARROW_FIELD)
        for (unsigned cleared = 0; cleared <= width; cleared++)
            add_value(map, places, ~(UINT64_C(1) << cleared), probes);
}

void probe_reserved_bits(const BitMap *map, GArray *probes) {
    BitMap flipped = *map;
    for (Label field = 1; field <= bit_map_last_field(map); field++) {
        Bytes places = bit_map_field(map, field);
        for (unsigned bit = 0; bit < 8 * map->length; bit++) {
            if (map->labels[bit] != LABEL_RESERVED)
                continue;
            flipped.input = map->input;
            bytes_flip(&flipped.input, bit);
            add_telling_values(&flipped, &places, probes);
        }
    }
}

/* Which bit is the highest depends on the byte order, so each gets its turn. */
void probe_field(const BitMap *map, Label field, GArray *probes) {
    Bytes places = bit_map_field(map, field);
    unsigned width = bytes_count_ones(&places);
    if (width <= WIDEST_NARROW_FIELD) {
        probe_every_value(map, field, probes);
        return;
    }
    add_value(map, &places, 0, probes);
    add_value(map, &places, UINT64_MAX, probes);
    for (unsigned bit = 0; bit < MIN(width, 64); bit++) {
        if (width > WIDEST_SWEPT_FIELD && width % 8 == 0 && bit % 8 != 0 && bit % 8 != 7)
            continue;
        add_value(map, &places, UINT64_C(1) << bit, probes);
        add_value(map, &places, ~(UINT64_C(1) << bit), probes);
    }
}

/* Only all zeros and all ones are equal whatever the order of a field's bits. */
void probe_equal_fields(const BitMap *map, GArray *probes) {
    Label last = bit_map_last_field(map);
    for (Label first = 0; first <= last; first++) {
        for (Label second = (Label)(first + 1); second <= last; second++) {
            Bytes places = bit_map_field(map, first);
            Bytes more = bit_map_field(map, second);
            if (!bytes_count_ones(&places) || !bytes_count_ones(&more))
                continue;
            add_places(&places, &more);
            add_value(map, &places, 0, probes);
            add_value(map, &places, UINT64_MAX, probes);
        }
    }
}
