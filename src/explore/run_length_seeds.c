#include "explore/run_length_seeds.h"

#include "base/random.h"

enum {
    WORD_BYTES = 4,
    WORD_BITS = 8 * WORD_BYTES,
    DRAWS_IN_A_TASK = 4096,
    MOST_TASKS = 512,
    MEAN_RUN = 8,
};

/* How many of the highest and of the lowest bits are drawn freely. */
static const unsigned opcode_shapes[][2] = {{11, 0}, {11, 0}, {6, 11}, {0, 11}};

size_t run_length_task_count(const Exploration *exploration) {
    if (exploration->isa->encoding.shape != SHAPE_WORDS || exploration->corpus)
        return 0;
    Bytes fixed = bytes_cut(&exploration->mask.fixed, WORD_BYTES);
    return (uint64_t)MOST_TASKS >> bytes_count_ones(&fixed);
}

static uint32_t draw_word(Random *random) {
    const unsigned *shape = opcode_shapes[random_next(random) % G_N_ELEMENTS(opcode_shapes)];
    uint32_t word = 0;
    for (unsigned bit = 0, value = 0; bit < WORD_BITS; bit++) {
        bool is_free = bit <= shape[0] || bit >= WORD_BITS - shape[1];
        value ^= random_next(random) % (is_free ? 2 : MEAN_RUN) == 0;
        word = word << 1 | value;
    }
    return word;
}

GArray *run_length_seeds_for_task(const Exploration *exploration, size_t task) {
    const Isa *isa = exploration->isa;
    Random random = {.key = hash_pair(~exploration->seed, task)};
    GArray *inputs = bytes_array_new();
    for (size_t i = 0; i < DRAWS_IN_A_TASK; i++) {
        uint32_t word = draw_word(&random);
        word = isa->encoding.big_endian ? GUINT32_TO_BE(word) : GUINT32_TO_LE(word);
        Bytes input =
            bytes_from((const uint8_t *)&word, MIN(sizeof word, isa->encoding.max_length));
        random_pad(&random, &input, isa->encoding.max_length);
        mask_apply(&exploration->mask, &input);
        g_array_append_val(inputs, input);
    }
    return inputs;
}
