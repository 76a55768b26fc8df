#include "explore/numbered.h"

#include "base/hash_set.h"
#include "explore/novelty.h"

enum { TASK_SIZE = 4096, FIRST_ROUND_TASKS = 2 };

typedef struct {
    Strategy base;
    const Exploration *exploration;
    Numbering numbering;
    Share share;
    uint64_t round_start; /* both are positions in the share */
    uint64_t round_end;
    HashSet seen; /* formats, or inputs if everything is judged */
} Numbered;

/* Rounds start small, because at first nearly every input is new. */
static size_t plan(Strategy *strategy) {
    Numbered *self = (Numbered *)strategy;
    self->round_start = self->round_end;
    uint64_t tasks = CLAMP(self->round_start / TASK_SIZE, FIRST_ROUND_TASKS, TASKS_IN_A_ROUND);
    self->round_end += MIN(self->share.size - self->round_start, tasks * TASK_SIZE);
    return (self->round_end - self->round_start + TASK_SIZE - 1) / TASK_SIZE;
}

static Harvest work(const Strategy *strategy, WorkerSet *workers, size_t task) {
    const Numbered *self = (const Numbered *)strategy;
    const Exploration *exploration = self->exploration;
    uint64_t first = self->round_start + task * TASK_SIZE;
    Harvest harvest = {g_array_new(FALSE, FALSE, sizeof(Admission)),
                       MIN(self->round_end - first, (uint64_t)TASK_SIZE)};
    g_autoptr(GArray) inputs = g_array_set_size(input_array_new(), (guint)harvest.generated);
    for (size_t i = 0; i < inputs->len; i++)
        *input_at(inputs, i) =
            self->numbering.input(exploration, share_number(&self->share, first + i));
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all(workers, inputs, &table);
    for (size_t i = 0; i < inputs->len; i++) {
        Admission candidate = {*input_at(inputs, i)};
        Novelty novelty;
        novelty_of(exploration->isa, exploration->decoders, &table, i, &candidate.input.bytes,
                   &novelty);
        candidate.format = novelty.joint;
        if (!self->numbering.keeps_whole)
            candidate.input.bytes = novelty.input;
        bool judges_everything = self->numbering.judges_everything;
        candidate.key = judges_everything ? input_hash(&candidate.input, 0) : candidate.format;
        if ((novelty.decodes || judges_everything) && !hash_set_has(&self->seen, candidate.key)) {
            candidate.number = share_number(&self->share, first + i);
            g_array_append_val(harvest.candidates, candidate);
        }
    }
    return harvest;
}

static bool admit(Strategy *strategy, void *candidate, GArray *admissions) {
    bool is_new = hash_set_add(&((Numbered *)strategy)->seen, ((Admission *)candidate)->key);
    if (is_new)
        g_array_append_vals(admissions, candidate, 1);
    return is_new;
}

static void transcribe(Serializer *serializer, void *candidate) {
    Admission *admission = candidate;
    serializer_input(serializer, &admission->input);
    serializer_word(serializer, &admission->format);
    serializer_word(serializer, &admission->number);
    serializer_word(serializer, &admission->key);
}

static void free_numbered(Strategy *strategy) {
    hash_set_clear(&((Numbered *)strategy)->seen);
    g_free(strategy);
}

Strategy *numbered_strategy_new(const Exploration *exploration, Numbering numbering) {
    uint64_t end = MIN(numbering.count, exploration->max_inputs);
    Numbered *self = g_new(Numbered, 1);
    *self = (Numbered){
        .base = {.plan = plan,
                 .work = work,
                 .admit = admit,
                 .transcribe = transcribe,
                 .candidate_size = sizeof(Admission),
                 .free = free_numbered},
        .exploration = exploration,
        .numbering = numbering,
        .share = shard_share(exploration->shard, numbering.period ? numbering.period : end, end)};
    self->base.end = end < numbering.count ? ENDED_AT_LIMIT : ENDED_BY_ITSELF;
    self->base.total = end == UINT64_MAX ? 0 : self->share.size;
    return &self->base;
}
