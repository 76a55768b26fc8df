#include "explore/mask.h"

#include "base/error.h"
#include "base/random.h"

#include <string.h>

bool mask_parse(const char *text, unsigned max_bytes, Mask *mask, GError **error) {
    *mask = (Mask){0};
    for (const char *next = text; *next; next++) {
        char bit = g_ascii_tolower(*next);
        if (bit == ' ' || bit == '_')
            continue;
        if (!strchr("01nx", bit))
            return fail(error,
                        "character %td of the mask is '%c'. Write 0, 1, n or x for each bit.",
                        next - text + 1, g_ascii_isprint(*next) ? *next : '?');
        if (mask->bits == 8 * max_bytes)
            return fail(error,
                        "the mask is longer than the longest instruction. Give at most %u bits.",
                        8 * max_bytes);
        bytes_set_bit(&mask->fixed, mask->bits, bit == '0' || bit == '1');
        bytes_set_bit(&mask->value, mask->bits, bit == '1');
        bytes_set_bit(&mask->counted, mask->bits, bit == 'n');
        mask->bits++;
    }
    if (mask->bits == 0 || mask->bits % 8)
        return fail(error, "the mask has %u bits. Give 8 for each byte, with x for the free ones.",
                    mask->bits);
    mask->fixed.size = mask->value.size = mask->counted.size = (uint8_t)(mask->bits / 8);
    return true;
}

void mask_apply(const Mask *mask, Bytes *input) {
    for (size_t i = 0; i < MIN(mask->fixed.size, input->size); i++)
        input->at[i] = (uint8_t)((input->at[i] & ~mask->fixed.at[i]) | mask->value.at[i]);
}

bool mask_allows(const Mask *mask, const Bytes *input) {
    for (size_t i = 0; i < MIN(mask->fixed.size, input->size); i++)
        if ((input->at[i] & mask->fixed.at[i]) != mask->value.at[i])
            return false;
    return true;
}

void deposit_bits(const Bytes *places, uint64_t number, Bytes *input) {
    for (size_t i = places->size; i-- > 0;) {
        for (unsigned rest = places->at[i]; rest; rest &= rest - 1, number >>= 1) {
            unsigned lowest = rest & (0U - rest);
            input->at[i] = (uint8_t)((input->at[i] & ~lowest) | (number & 1 ? lowest : 0));
        }
    }
}

Bytes mask_draw(const Mask *mask, uint64_t seed, uint64_t index, unsigned size) {
    Bytes input = {0};
    random_pad(&(Random){.key = hash_pair(seed, index)}, &input, size);
    mask_apply(mask, &input);
    deposit_bits(&mask->counted, index, &input);
    return input;
}
