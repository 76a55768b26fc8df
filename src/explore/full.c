/* --strategy full: the paper's search made wider, with novelty judged on all decoders' answers
 * together, and with each format's fields probed. */
#include "explore/mutation_task.h"
#include "explore/run_length_seeds.h"
#include "explore/seeds.h"

enum { SEEDS_WANTED = 1 << 15, PARENTS_IN_A_TASK = 12 };

typedef enum { SEEDING, SEARCHING, RESEEDING, PHASES } Phase;

typedef struct {
    Strategy base;
    const Exploration *exploration;
    HashSet seen;
    FreeField free_field;
    Phase phase;
    GArray *parents;
    size_t planned[PHASES]; /* how many of each phase's items, with this round's */
    size_t round_start;
    uint64_t admitted;
    size_t parents_before_reseeding;
} Full;

/* A round takes the next of the phase's `all` items: tasks of seeds, or parents. */
static size_t plan_round(Full *self, Phase phase, size_t all) {
    size_t in_a_task = phase == SEARCHING ? PARENTS_IN_A_TASK : 1;
    self->phase = phase;
    self->round_start = self->planned[phase];
    self->planned[phase] = MIN(all, self->round_start + TASKS_IN_A_ROUND * in_a_task);
    return (self->planned[phase] - self->round_start + in_a_task - 1) / in_a_task;
}

/* Another round follows only if the last one led to new parents. */
static size_t plan_reseeding(Full *self) {
    if (self->planned[RESEEDING] && self->parents->len == self->parents_before_reseeding)
        return 0;
    self->parents_before_reseeding = self->parents->len;
    return plan_round(self, RESEEDING, run_length_task_count(self->exploration));
}

static size_t plan(Strategy *strategy) {
    Full *self = (Full *)strategy;
    const Exploration *exploration = self->exploration;
    strategy->end = self->admitted == exploration->max_inputs ? ENDED_AT_LIMIT : ENDED_BY_ITSELF;
    if (strategy->end == ENDED_AT_LIMIT)
        return 0;
    if (self->planned[SEEDING] < seed_task_count(exploration))
        return plan_round(self, SEEDING, seed_task_count(exploration));
    if (self->planned[SEARCHING] < self->parents->len)
        return plan_round(self, SEARCHING, self->parents->len);
    return plan_reseeding(self);
}

static Harvest work(const Strategy *strategy, WorkerSet *workers, size_t task) {
    const Full *self = (const Full *)strategy;
    MutationTask mutation =
        mutation_task_begin(self->exploration, &self->seen, &self->free_field, workers);
    size_t first = self->round_start + task * PARENTS_IN_A_TASK;
    size_t end = MIN(first + PARENTS_IN_A_TASK, self->planned[self->phase]);
    if (self->phase == SEEDING || self->phase == RESEEDING) {
        g_autoptr(GArray) seeds =
            self->phase == SEEDING
                ? seeds_for_task(self->exploration, workers, self->round_start + task, SEEDS_WANTED,
                                 &mutation.harvest.generated)
                : run_length_seeds_for_task(self->exploration, self->round_start + task);
        mutation_task_try(&mutation, seeds, self->exploration->corpus);
        return mutation_task_end(&mutation);
    }
    const Parent *parents = &g_array_index(self->parents, Parent, first);
    mutation_task_mutate(&mutation, parents, end - first);
    if (self->exploration->isa->encoding.shape == SHAPE_PREFIXED_BYTES)
        mutation_task_prefix(&mutation, parents, end - first);
    return mutation_task_end(&mutation);
}

/* A decoder with junk in its texts has no end of outlines, and each would bring more. So it gets
 * only a few parents where the others see one known form, and a good many for a mnemonic of its
 * own. */
static bool has_room_for_parent(Full *self, const Child *child) {
    enum { BESIDE_A_KNOWN_FORM = 2, OF_A_MNEMONIC = 400 };
    bool is_alone = !(child->outlined & (child->outlined - 1));
    uint64_t key = hash_pair(child->anchor ? child->anchor : child->family, child->outlined);
    for (uint64_t i = 0; is_alone && i < (child->anchor ? BESIDE_A_KNOWN_FORM : OF_A_MNEMONIC); i++)
        if (hash_set_add(&self->seen, hash_pair(key, i)))
            return true;
    return !is_alone;
}

static bool admit(Strategy *strategy, void *candidate, GArray *admissions) {
    Full *self = (Full *)strategy;
    Child *child = candidate;
    if (self->admitted == self->exploration->max_inputs)
        return false;
    bool is_new = hash_set_add(&self->seen, child->key);
    FOR_EACH_DECODER (d, child->outlined) {
        child->outlined &= hash_set_add(&self->seen, child->outlines[d]) ? ~0U : ~only_decoder(d);
    }
    bool is_wanted = !child->needs_trait || child->outlined;
    for (size_t i = 0; is_new && i < child->traits.count; i++)
        is_wanted |= hash_set_add(&self->seen, child->traits.at[i]);
    if (is_new && is_wanted && hash_set_add(&self->seen, input_hash(&child->admission.input, 0))) {
        g_array_append_val(admissions, child->admission);
        self->admitted++;
    }
    if (!child->outlined)
        return is_new;
    child->parent.is_first = hash_set_add(&self->seen, child->family);
    child->parent.is_leading =
        hash_set_add(&self->seen, hash_pair(child->family, child->has_address));
    /* Where most readers see a known form, the others' junk leads to nothing but more of it. */
    bool is_of_most = 2 * __builtin_popcount(child->outlined) > __builtin_popcount(child->readers);
    if ((!child->needs_trait || child->parent.is_leading ||
         (is_of_most && !self->exploration->surveys)) &&
        has_room_for_parent(self, child))
        g_array_append_val(self->parents, child->parent);
    return true;
}

static void transcribe(Serializer *serializer, void *candidate) {
    Child *child = candidate;
    serializer_input(serializer, &child->admission.input);
    serializer_word(serializer, &child->admission.format);
    /* Most keys are the format, and then take one byte. */
    uint64_t format = child->admission.format;
    child->key = serializer_number(serializer, child->key ^ format, UINT64_MAX) ^ format;
    child->needs_trait = serializer_number(serializer, child->needs_trait, true);
    child->traits.count = serializer_number(serializer, child->traits.count, MOST_TRAITS);
    for (size_t i = 0; i < child->traits.count; i++)
        serializer_word(serializer, &child->traits.at[i]);
    child->outlined =
        (DecoderSet)serializer_number(serializer, child->outlined, all_decoders(MAX_DECODERS));
    if (!child->outlined)
        return;
    FOR_EACH_DECODER (d, child->outlined) {
        serializer_word(serializer, &child->outlines[d]);
    }
    serializer_word(serializer, &child->family);
    serializer_word(serializer, &child->anchor);
    child->readers =
        (DecoderSet)serializer_number(serializer, child->readers, all_decoders(MAX_DECODERS));
    child->has_address = serializer_number(serializer, child->has_address, true);
    serializer_bytes(serializer, &child->parent.input);
    child->parent.reference =
        (uint8_t)serializer_number(serializer, child->parent.reference, MAX_DECODERS - 1);
}

static void free_full(Strategy *strategy) {
    Full *self = (Full *)strategy;
    hash_set_clear(&self->seen);
    g_array_unref(self->parents);
    g_free(self);
}

Strategy *full_strategy_new(const Exploration *exploration, GError **error) {
    (void)error;
    Full *self = g_new(Full, 1);
    *self = (Full){.base = {.plan = plan,
                            .work = work,
                            .admit = admit,
                            .transcribe = transcribe,
                            .candidate_size = sizeof(Child),
                            .free = free_full},
                   .exploration = exploration,
                   .parents = g_array_new(FALSE, FALSE, sizeof(Parent))};
    g_auto(WorkerSet) workers = {.roster = exploration->roster};
    if (exploration->isa->encoding.shape == SHAPE_WORDS)
        self->free_field =
            free_field_find(exploration->isa, &exploration->mask, &workers, exploration->guide);
    return &self->base;
}
