#include "explore/seeds.h"

#include "explore/novelty.h"

enum { FIRST_SEED_DRAWS = 16, MOST_SEED_DRAWS = 1 << 20, SEEDS_IN_A_TASK = 4096 };

size_t seed_task_count(const Exploration *exploration) {
    return exploration->corpus ? (exploration->corpus->len + SEEDS_IN_A_TASK - 1) / SEEDS_IN_A_TASK
                               : 1;
}

static GArray *find_seeds(const Exploration *exploration, WorkerSet *workers, size_t wanted,
                          uint64_t *drawn) {
    GArray *seeds = bytes_array_new();
    g_autoptr(GArray) draws = bytes_array_new();
    g_auto(AnswerTable) table = {0};
    while (seeds->len < wanted && *drawn < MOST_SEED_DRAWS) {
        g_array_set_size(draws, (guint)MAX(*drawn, (uint64_t)FIRST_SEED_DRAWS));
        for (size_t i = 0; i < draws->len; i++)
            *bytes_at(draws, i) = mask_draw(&exploration->mask, exploration->seed, (*drawn)++,
                                            exploration->isa->encoding.max_length);
        worker_set_ask_all_bytes(workers, draws, &table);
        for (size_t i = 0; i < draws->len && seeds->len < wanted; i++) {
            Novelty novelty;
            novelty_of(exploration->isa, exploration->decoders, &table, i, bytes_at(draws, i),
                       &novelty);
            if (novelty.decodes)
                g_array_append_vals(seeds, bytes_at(draws, i), 1);
        }
    }
    return seeds;
}

GArray *seeds_for_task(const Exploration *exploration, WorkerSet *workers, size_t task,
                       size_t wanted, uint64_t *generated) {
    const GArray *corpus = exploration->corpus;
    if (corpus) {
        GArray *seeds = bytes_array_new();
        for (size_t i = task * SEEDS_IN_A_TASK; i < corpus->len && seeds->len < SEEDS_IN_A_TASK;
             i++)
            g_array_append_val(seeds, input_at(corpus, i)->bytes);
        return seeds;
    }
    uint64_t drawn = 0;
    GArray *seeds = find_seeds(exploration, workers, wanted, &drawn);
    *generated += drawn - seeds->len;
    return seeds;
}

Random random_for(const Exploration *exploration, const Bytes *input) {
    return (Random){.key = bytes_hash(input, exploration->seed)};
}

Bytes padded_for(const Exploration *exploration, Bytes input) {
    Random random = random_for(exploration, &input);
    random_pad(&random, &input, exploration->isa->encoding.max_length);
    mask_apply(&exploration->mask, &input);
    return input;
}
