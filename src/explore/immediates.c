#include "explore/immediates.h"

/* Only the low bytes are compared, since a decoder may extend the sign. */
static bool holds_value(const Isa *isa, const Immediate *place, const Bytes *input,
                        uint64_t value) {
    for (unsigned i = 0; i < place->size; i++, value >>= 8)
        if (input->at[place->offset + (isa->encoding.big_endian ? place->size - 1 - i : i)] !=
            (uint8_t)value)
            return false;
    return true;
}

static bool overlaps(const Immediates *found, const Immediate *place) {
    for (size_t i = 0; i < found->count; i++)
        if (place->offset < found->at[i].offset + found->at[i].size &&
            found->at[i].offset < place->offset + place->size)
            return true;
    return false;
}

/* Takes the widest place, and of those the last. */
static void find_place(const Isa *isa, const Bytes *input, unsigned length, size_t field,
                       uint64_t value, Immediates *found) {
    for (unsigned size = 8; size > 0; size /= 2) {
        for (unsigned end = length; end >= size && size < length; end--) {
            Immediate place = {.field = field, .offset = end - size, .size = size};
            if (!holds_value(isa, &place, input, value) || overlaps(found, &place))
                continue;
            place.highest_bit = 8 * (isa->encoding.big_endian ? place.offset : end - 1);
            place.lowest_bit = 8 * (isa->encoding.big_endian ? end - 1 : place.offset) + 7;
            found->at[found->count++] = place;
            return;
        }
    }
}

void immediates_find(const Isa *isa, const Bytes *input, unsigned length, Span text,
                     Immediates *found) {
    Fields fields;
    fields_split(text, &fields);
    found->count = 0;
    uint64_t value = 0;
    for (size_t i = 0; i < fields.count && found->count < G_N_ELEMENTS(found->at); i++)
        if (field_number(fields.at[i], &value))
            find_place(isa, input, length, i, value, found);
}

bool immediate_is_shown(const Isa *isa, const Immediate *immediate, const Bytes *input, Span text) {
    uint64_t value = 0;
    return text_field_number(text, immediate->field, &value) &&
           holds_value(isa, immediate, input, value);
}
