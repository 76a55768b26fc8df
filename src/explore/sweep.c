/* --strategy sweep: every value of the bits that the mask leaves free, or every 32-bit word. */
#include "base/error.h"
#include "explore/numbered.h"

enum { WORD_BYTES = 4, MOST_FREE_BITS = 48, MOST_BITS_TO_JUDGE_WHOLLY = 20 };

static Bytes free_bits(const Mask *mask) {
    Bytes places = {.size = mask->bits ? mask->fixed.size : WORD_BYTES};
    for (size_t i = 0; i < places.size; i++)
        places.at[i] = (uint8_t)~mask->fixed.at[i];
    return places;
}

/* Zeros follow the mask, so that an instruction which only starts in it is whole. */
static Input swept_input(const Exploration *exploration, uint64_t number) {
    Bytes places = free_bits(&exploration->mask);
    const Isa *isa = exploration->isa;
    bool has_few_lengths =
        encoding_allows_length(&isa->encoding, places.size) && isa->encoding.shape == SHAPE_WORDS;
    Bytes input = {.size = has_few_lengths ? places.size
                                           : (uint8_t)MAX(places.size, isa->encoding.max_length)};
    mask_apply(&exploration->mask, &input);
    deposit_bits(&places, number, &input);
    return (Input){input};
}

/* Each shard judges every format that it meets, so shards should differ in their opcodes. Those of
 * a little-endian word lie in its last byte, which counts fastest. */
static uint64_t shard_period(const Exploration *exploration, const Bytes *places) {
    enum { EVEN_ENOUGH = 4 };
    const Isa *isa = exploration->isa;
    uint64_t shards = exploration->shard.count;
    if (!shards || isa->encoding.big_endian || isa->encoding.min_length != isa->encoding.max_length)
        return 0;
    uint64_t period = UINT64_C(1) << __builtin_popcount(places->at[places->size - 1]);
    while (period % shards && period < EVEN_ENOUGH * shards)
        period *= 2;
    return period;
}

Strategy *sweep_strategy_new(const Exploration *exploration, GError **error) {
    Bytes places = free_bits(&exploration->mask);
    unsigned bits = bytes_count_ones(&places);
    if (bits > MOST_FREE_BITS) {
        fail(error,
             "the mask leaves %u bits free, and a sweep takes at most %d. Fix more bits, or "
             "use --strategy random.",
             bits, MOST_FREE_BITS);
        return NULL;
    }
    return numbered_strategy_new(exploration,
                                 (Numbering){.count = UINT64_C(1) << bits,
                                             .input = swept_input,
                                             .judges_everything = bits <= MOST_BITS_TO_JUDGE_WHOLLY,
                                             .period = shard_period(exploration, &places)});
}
