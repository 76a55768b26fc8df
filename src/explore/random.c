/* --strategy random: uniform random bytes, the control of the paper's Table IV. */
#include "explore/numbered.h"

static Input random_input(const Exploration *exploration, uint64_t number) {
    return (Input){mask_draw(&exploration->mask, exploration->seed, number,
                             exploration->isa->encoding.max_length)};
}

Strategy *random_strategy_new(const Exploration *exploration, GError **error) {
    (void)error;
    return numbered_strategy_new(exploration,
                                 (Numbering){.count = UINT64_MAX,
                                             .input = random_input,
                                             .period = MAX(exploration->shard.count, 1)});
}
