#include "explore/filter.h"

#include "base/random.h"
#include "explore/optional.h"
#include "explore/outline.h"

typedef struct {
    const Exploration *exploration;
    const HashSet *seen;
    WorkerSet *workers;
    HashSet met; /* in this task */
} Filter;

/* An input that may be new, while its optional bytes are counted. */
typedef struct {
    Candidate candidate;
    size_t index;
} Pending;

static GArray *find_pending(const Filter *filter, const GArray *inputs, const AnswerTable *table) {
    const Exploration *exploration = filter->exploration;
    GArray *pending = g_array_new(FALSE, FALSE, sizeof(Pending));
    for (size_t i = 0; i < inputs->len; i++) {
        Pending one = {.index = i};
        Candidate *candidate = &one.candidate;
        novelty_of(exploration->isa, exploration->decoders, table, i, bytes_at(inputs, i),
                   &candidate->novelty);
        for (size_t d = 0; d < exploration->decoders; d++)
            if (candidate->novelty.of[d] && !hash_set_has(filter->seen, candidate->novelty.of[d]))
                candidate->fresh |= only_decoder(d);
        if (candidate->fresh)
            g_array_append_val(pending, one);
    }
    return pending;
}

static void note_optional_bytes(Filter *filter, size_t decoder, const OptionalBytes *found,
                                Candidate *candidate, GArray *cores) {
    DecoderSet self = only_decoder(decoder);
    /* Bytes that the mask demands are not optional to this run. */
    bool is_bare = !found->optional || !mask_allows(&filter->exploration->mask, &found->core);
    if (found->optional > MOST_OPTIONAL_BYTES)
        candidate->fresh &= ~self;
    else if (is_bare)
        candidate->bare |= self;
    else if (cores && hash_set_add(&filter->met, bytes_hash(&found->core, 0)))
        g_array_append_val(cores, found->core);
    if (found->optional < MOST_OPTIONAL_BYTES)
        candidate->roomy |= self;
    if (!candidate->outline &&
        encoding_prefix_count(&filter->exploration->isa->encoding, &found->input))
        candidate->outline = hash_pair(
            outline_of(filter->exploration->isa, found->answer->text).whole, found->input.at[0]);
}

static void count_optional_bytes(Filter *filter, size_t decoder, const Answers *answers,
                                 GArray *pending, GArray *cores) {
    g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(OptionalBytes));
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    for (size_t i = 0; i < pending->len; i++) {
        Pending *one = &g_array_index(pending, Pending, i);
        OptionalBytes subject = {.input = one->candidate.novelty.input,
                                 .answer = &answers->at[one->index]};
        if (has_decoder(one->candidate.fresh, decoder) && subject.answer->length) {
            g_array_append_val(subjects, subject);
            g_ptr_array_add(owners, &one->candidate);
        }
    }
    optional_bytes_find(filter->exploration->isa, filter->workers, decoder,
                        (OptionalBytes *)subjects->data, subjects->len);
    for (size_t i = 0; i < subjects->len; i++)
        note_optional_bytes(filter, decoder, &g_array_index(subjects, OptionalBytes, i),
                            owners->pdata[i], cores);
}

static GArray *find_new(Filter *filter, const GArray *inputs, GArray *cores) {
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all_bytes(filter->workers, inputs, &table);
    GArray *pending = find_pending(filter, inputs, &table);
    for (size_t d = 0; d < filter->exploration->decoders; d++)
        count_optional_bytes(filter, d, &table.of[d], pending, cores);
    return pending;
}

/* Drops repeats within the task now, so that the one thread that admits has less to do. */
static void keep_pending(Filter *filter, const GArray *pending, Harvest *harvest) {
    for (size_t i = 0; i < pending->len; i++) {
        const Candidate *candidate = &g_array_index(pending, Pending, i).candidate;
        bool is_first = false;
        FOR_EACH_DECODER (d, candidate->fresh) {
            is_first |= hash_set_add(&filter->met, candidate->novelty.of[d]);
        }
        if (is_first)
            g_array_append_vals(harvest->candidates, candidate, 1);
    }
}

Harvest filter_new_inputs(const Exploration *exploration, const HashSet *seen, WorkerSet *workers,
                          const GArray *inputs) {
    Filter filter = {.exploration = exploration, .seen = seen, .workers = workers};
    g_autoptr(GArray) cores = bytes_array_new();
    g_autoptr(GArray) from_inputs = find_new(&filter, inputs, cores);
    g_autoptr(GArray) from_cores = find_new(&filter, cores, NULL);
    Harvest harvest = {g_array_new(FALSE, FALSE, sizeof(Candidate)), inputs->len + cores->len};
    keep_pending(&filter, from_cores, &harvest);
    keep_pending(&filter, from_inputs, &harvest);
    hash_set_clear(&filter.met);
    return harvest;
}
