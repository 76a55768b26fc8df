#include "decode/trial.h"

#include "base/clock.h"
#include "decode/worker_set.h"

enum { ROUNDS = 3, INPUTS_A_ROUND = 32 };

/* For one answer. A library takes about a microsecond, and a script some tens. */
static const double slow_seconds = 400e-6;

/* One quick round is enough, since a busy machine only ever makes it slower. */
static bool is_slow(WorkerSet *workers, size_t decoder, const Bytes *known) {
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < INPUTS_A_ROUND; i++)
        g_array_append_vals(inputs, known, 1);
    g_auto(Answers) answers = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        double started = wall_seconds();
        worker_set_ask_bytes(workers, decoder, inputs, &answers);
        if (wall_seconds() - started < slow_seconds * INPUTS_A_ROUND)
            return false;
    }
    return true;
}

Trial trial_run(const Roster *roster, const Isa *isa) {
    g_auto(WorkerSet) workers = {.roster = roster, .is_probing = true};
    g_autoptr(GArray) known = g_array_append_vals(bytes_array_new(), &isa->known_bytes, 1);
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all_bytes(&workers, known, &table);
    Trial trial = {answer_table_accepters(&table, roster->count, 0)};
    for (size_t d = 0; d < roster->count; d++) {
        const char *wish = decoder_setting(&roster->at[d], "explores");
        if (wish ? g_str_equal(wish, "no")
                 : !answer_is_failure(table.of[d].at) && is_slow(&workers, d, &isa->known_bytes))
            trial.slow |= only_decoder(d);
    }
    trial.slow = trial.slow == all_decoders(roster->count) ? 0 : trial.slow;
    return trial;
}
