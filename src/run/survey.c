#include "run/survey.h"

#include "explore/outline.h"

typedef struct {
    const Strategy *strategy;
    DecoderSet left_out;
    Harvest harvests[TASKS_IN_A_ROUND];
} Round;

static void do_task(Diagnoser *diagnoser, size_t index, void *context) {
    Round *round = context;
    round->harvests[index] =
        strategy_work(round->strategy, &diagnoser->judge->workers, round->left_out, index);
}

GArray *survey_decoder(const Exploration *exploration, size_t decoder, ThreadPool *pool) {
    Exploration quick = {.isa = exploration->isa,
                         .roster = exploration->roster,
                         .decoders = exploration->decoders,
                         .guide = decoder,
                         .mask = exploration->mask,
                         .max_inputs = UINT64_MAX,
                         .dialects = exploration->dialects,
                         .surveys = true};
    Strategy *strategy = full_strategy_new(&quick, NULL);
    Round round = {strategy, ~only_decoder(decoder)};
    g_autoptr(GArray) admissions = g_array_new(FALSE, FALSE, sizeof(Admission));
    for (size_t tasks = 0; (tasks = strategy->plan(strategy));) {
        thread_pool_run(pool, tasks, do_task, NULL, &round);
        for (Harvest *harvest = round.harvests; harvest < round.harvests + tasks; harvest++) {
            for (size_t i = 0; i < harvest->candidates->len; i++)
                strategy->admit(strategy, harvest->candidates->data + i * strategy->candidate_size,
                                admissions);
            g_array_unref(harvest->candidates);
        }
    }
    strategy->free(strategy);
    GArray *inputs = input_array_new();
    for (size_t i = 0; i < admissions->len; i++)
        input_append(inputs, g_array_index(admissions, Admission, i).input);
    return inputs;
}

size_t survey_widest(Judge *judge, DecoderSet decoders) {
    enum { SAMPLES = 1 << 15 };
    const Isa *isa = judge->setup->isa;
    g_autoptr(GArray) samples = g_array_set_size(bytes_array_new(), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        *bytes_at(samples, i) = mask_draw(&(Mask){0}, 0, i, isa->encoding.max_length);
    size_t widest = first_decoder(decoders);
    size_t most = 0;
    g_auto(Answers) answers = {0};
    FOR_EACH_DECODER (d, decoders) {
        worker_set_ask_bytes(&judge->workers, d, samples, &answers);
        HashSet families = {0};
        for (size_t i = 0; i < SAMPLES; i++)
            if (answers.at[i].length)
                hash_set_add(&families, outline_of(isa, answers.at[i].text).family);
        widest = families.count > most ? d : widest;
        most = MAX(most, families.count);
        hash_set_clear(&families);
    }
    return widest;
}
