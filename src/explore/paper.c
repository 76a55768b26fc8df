/* --strategy paper: section IV-A. From random seeds or a corpus, label each new input, mutate it,
 * and go on with the mutants that have new formats, until there are none.
 *
 * A prefixed input inherits from its core: the core is labelled and mutated, and each prefix is
 * tried in front of each result. That reaches what mutating every prefixed variant would, for a
 * fraction of the decodes. A prefixed input is taken further only if it is the first with its
 * outline, since forms of address times pairs of prefixes would take hours. */
#include "base/error.h"
#include "explore/filter.h"
#include "explore/mutate.h"
#include "explore/seeds.h"

enum {
    SEEDS_WANTED = 10,
    /* Work, in units of trying the prefixes on one input. */
    LABELLING_COST = 32,
    TASK_COST = 256,
};

typedef struct {
    Bytes input;
    DecoderSet labellers;
    bool takes_prefixes;
} Parent;

typedef struct {
    Strategy base;
    const Exploration *exploration;
    HashSet seen;
    GArray *queue; /* of Parent; the round's tasks cover its start */
    size_t task_starts[TASKS_IN_A_ROUND + 1];
    size_t tasks;
    size_t seed_tasks;      /* they come first; random seeds take one */
    size_t first_seed_task; /* of this round */
    size_t seed_tasks_planned;
    uint64_t admitted;
} Paper;

static const Parent *parent_at(const Paper *self, size_t index) {
    return &g_array_index(self->queue, Parent, index);
}

static bool is_seeding(const Paper *self) {
    return self->first_seed_task < self->seed_tasks;
}

static size_t plan(Strategy *strategy) {
    Paper *self = (Paper *)strategy;
    bool at_limit = self->admitted == self->exploration->max_inputs;
    strategy->end = at_limit ? ENDED_AT_LIMIT : ENDED_BY_ITSELF;
    self->first_seed_task = self->seed_tasks_planned;
    if (is_seeding(self) && !at_limit) {
        size_t tasks = MIN(self->seed_tasks - self->first_seed_task, (size_t)TASKS_IN_A_ROUND);
        self->seed_tasks_planned += tasks;
        return tasks;
    }
    g_array_remove_range(self->queue, 0, (guint)self->task_starts[self->tasks]);
    size_t next = 0;
    for (self->tasks = 0; !at_limit && self->tasks < TASKS_IN_A_ROUND && next < self->queue->len;) {
        for (size_t cost = 0; cost < TASK_COST && next < self->queue->len; next++)
            cost += parent_at(self, next)->labellers ? LABELLING_COST : 1;
        self->task_starts[++self->tasks] = next;
    }
    return self->tasks;
}

static void add_mutants(const Paper *self, WorkerSet *workers, size_t task, size_t decoder,
                        GArray *mutants) {
    const Exploration *exploration = self->exploration;
    BitMap maps[TASK_COST / LABELLING_COST];
    size_t count = 0;
    for (size_t i = self->task_starts[task]; i < self->task_starts[task + 1]; i++)
        if (has_decoder(parent_at(self, i)->labellers, decoder))
            maps[count++].input = padded_for(exploration, parent_at(self, i)->input);
    Labeller labeller = {.isa = exploration->isa,
                         .workers = workers,
                         .decoder = decoder,
                         .refine = true,
                         .shortcut = true,
                         .failures = mutants};
    label_bits(&labeller, maps, count);
    for (size_t i = 0; i < count; i++) {
        Random random = random_for(exploration, &maps[i].input);
        mutate_structure(&maps[i], mutants);
        mutate_fields(&maps[i], &random, mutants);
    }
}

static void add_prefixed(const Paper *self, size_t task, GArray *mutants) {
    const Isa *isa = self->exploration->isa;
    for (size_t i = self->task_starts[task]; i < self->task_starts[task + 1]; i++) {
        if (!parent_at(self, i)->takes_prefixes)
            continue;
        Bytes input = padded_for(self->exploration, parent_at(self, i)->input);
        encoding_neighbours(&isa->encoding, &input, MOVE_MORE_PREFIXES, mutants);
    }
}

/* The decoders' maps mostly agree, so most mutants come several times. */
static void keep_distinct_and_allowed(const Mask *mask, GArray *mutants) {
    HashSet met = {0};
    guint kept = 0;
    for (size_t i = 0; i < mutants->len; i++) {
        const Bytes *mutant = bytes_at(mutants, i);
        if (mask_allows(mask, mutant) && hash_set_add(&met, bytes_hash(mutant, 0)))
            *bytes_at(mutants, kept++) = *mutant;
    }
    g_array_set_size(mutants, kept);
    hash_set_clear(&met);
}

static Harvest work_on_seeds(const Paper *self, WorkerSet *workers, size_t task) {
    const Exploration *exploration = self->exploration;
    uint64_t discarded = 0;
    g_autoptr(GArray) seeds = seeds_for_task(exploration, workers, self->first_seed_task + task,
                                             SEEDS_WANTED, &discarded);
    Harvest harvest = filter_new_inputs(exploration, &self->seen, workers, seeds);
    harvest.generated += discarded;
    return harvest;
}

static Harvest work(const Strategy *strategy, WorkerSet *workers, size_t task) {
    const Paper *self = (const Paper *)strategy;
    const Exploration *exploration = self->exploration;
    if (is_seeding(self))
        return work_on_seeds(self, workers, task);
    g_autoptr(GArray) mutants = bytes_array_new();
    for (size_t decoder = 0; decoder < exploration->decoders; decoder++)
        add_mutants(self, workers, task, decoder, mutants);
    add_prefixed(self, task, mutants);
    keep_distinct_and_allowed(&exploration->mask, mutants);
    return filter_new_inputs(exploration, &self->seen, workers, mutants);
}

static bool admit(Strategy *strategy, void *data, GArray *admissions) {
    Paper *self = (Paper *)strategy;
    const Exploration *exploration = self->exploration;
    Candidate *candidate = data;
    if (self->admitted == exploration->max_inputs)
        return false;
    DecoderSet fresh = 0;
    FOR_EACH_DECODER (d, candidate->fresh) {
        fresh |= hash_set_add(&self->seen, candidate->novelty.of[d]) ? only_decoder(d) : 0;
    }
    if (!fresh)
        return false;
    Admission admission = {{candidate->novelty.input}, candidate->novelty.joint};
    g_array_append_val(admissions, admission);
    self->admitted++;
    /* A prefixed input of a known outline differs from a parent only in its address. */
    bool inherits =
        candidate->outline && !hash_set_add(&self->seen, hash_pair(candidate->outline, fresh));
    Parent parent = {admission.input.bytes, inherits ? 0 : fresh & candidate->bare,
                     !inherits && exploration->isa->encoding.shape == SHAPE_PREFIXED_BYTES &&
                         (fresh & candidate->roomy)};
    if (parent.labellers || parent.takes_prefixes)
        g_array_append_val(self->queue, parent);
    return true;
}

static void transcribe(Serializer *serializer, void *data) {
    Candidate *candidate = data;
    serializer_bytes(serializer, &candidate->novelty.input);
    serializer_word(serializer, &candidate->novelty.joint);
    serializer_word(serializer, &candidate->outline);
    DecoderSet *sets[] = {&candidate->fresh, &candidate->bare, &candidate->roomy};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        *sets[i] = (DecoderSet)serializer_number(serializer, *sets[i], all_decoders(MAX_DECODERS));
    FOR_EACH_DECODER (d, candidate->fresh) {
        serializer_word(serializer, &candidate->novelty.of[d]);
    }
}

static void free_paper(Strategy *strategy) {
    Paper *self = (Paper *)strategy;
    hash_set_clear(&self->seen);
    g_array_unref(self->queue);
    g_free(self);
}

Strategy *paper_strategy_new(const Exploration *exploration, GError **error) {
    (void)error;
    Paper *self = g_new(Paper, 1);
    *self = (Paper){.base = {.plan = plan,
                             .work = work,
                             .admit = admit,
                             .transcribe = transcribe,
                             .candidate_size = sizeof(Candidate),
                             .free = free_paper},
                    .exploration = exploration,
                    .seed_tasks = seed_task_count(exploration),
                    .queue = g_array_new(FALSE, FALSE, sizeof(Parent))};
    return &self->base;
}
