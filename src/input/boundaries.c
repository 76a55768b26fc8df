/* Each instruction starts where the last one ends, which would take a round trip to the workers
 * for each. So many walkers set out at once, from guessed starts too. One stops where another has
 * been, and the path from each stretch's true start is then whole. */
#include "input/boundaries.h"

#include "base/hash_set.h"

enum { WALKER_SPACING = 512, MOST_WALKERS = 8192 };

/* What is known about one offset. */
typedef struct {
    uint8_t advance; /* to the next instruction; 0 until a walker has been here */
    uint8_t size;    /* of the input: all that any decoder consumed */
} Step;

typedef struct {
    const Stretch *stretch;
    Step *steps;
    size_t offset;
} Walker;

static bool has_room(const Isa *isa, const Walker *walker) {
    return walker->offset + isa->encoding.min_length <= walker->stretch->size;
}

/* How much of the window a decoder needs in order to crash or hang. */
static unsigned failing_length(const Isa *isa, WorkerSet *workers, size_t decoder,
                               const Bytes *window) {
    g_autoptr(GArray) inputs = g_array_set_size(bytes_array_new(), 1);
    g_auto(Answers) answers = {0};
    for (unsigned length = 1; length < window->size; length++) {
        if (!encoding_allows_length(&isa->encoding, length))
            continue;
        *bytes_at(inputs, 0) = bytes_cut(window, length);
        worker_set_ask_bytes(workers, decoder, inputs, &answers);
        if (answer_is_failure(&answers.at[0]))
            return length;
    }
    return window->size;
}

/* The length that most decoders give wins. A tie goes to the longer, since the shorter is usually
 * a prefix that a decoder could not attach. */
static Step step_by_vote(const Isa *isa, WorkerSet *workers, const AnswerTable *table, size_t index,
                         const Bytes *window) {
    unsigned votes[MAX_BYTES + 1] = {0};
    unsigned size = isa->encoding.min_length;
    for (size_t d = 0; d < workers->roster->count; d++) {
        const Answer *answer = &table->of[d].at[index];
        if (answer->length <= window->size &&
            encoding_allows_length(&isa->encoding, answer->length))
            votes[answer->length]++;
        unsigned used =
            answer_is_failure(answer) ? failing_length(isa, workers, d, window) : answer->length;
        size = MAX(size, used);
    }
    unsigned advance = isa->encoding.min_length;
    for (unsigned length = advance; length <= window->size; length++)
        if (votes[length] && votes[length] >= votes[advance])
            advance = length;
    return (Step){(uint8_t)advance, (uint8_t)MIN(size, window->size)};
}

static void walk(const Isa *isa, WorkerSet *workers, Walker *walkers, size_t count) {
    g_autoptr(GArray) windows = bytes_array_new();
    g_auto(AnswerTable) table = {0};
    while (count) {
        size_t kept = 0;
        g_array_set_size(windows, 0);
        for (size_t i = 0; i < count; i++) {
            Walker walker = walkers[i];
            if (!has_room(isa, &walker) || walker.steps[walker.offset].advance)
                continue;
            Bytes window =
                bytes_from(walker.stretch->code + walker.offset,
                           MIN(isa->encoding.max_length, walker.stretch->size - walker.offset));
            g_array_append_val(windows, window);
            walkers[kept++] = walker;
        }
        count = kept;
        worker_set_ask_all_bytes(workers, windows, &table);
        for (size_t i = 0; i < count; i++) {
            Step step = step_by_vote(isa, workers, &table, i, bytes_at(windows, i));
            walkers[i].steps[walkers[i].offset] = step;
            walkers[i].offset += step.advance;
        }
    }
}

/* Returns how many bytes are left over. */
static size_t collect(const Isa *isa, Walker walker, HashSet *met, Corpus *corpus) {
    for (; has_room(isa, &walker); walker.offset += walker.steps[walker.offset].advance) {
        Bytes bytes =
            bytes_from(walker.stretch->code + walker.offset, walker.steps[walker.offset].size);
        Place place = walker.stretch->place;
        place.address += walker.offset;
        place.offset += walker.offset;
        Input input = corpus_input_for(corpus, &bytes, &place);
        if (hash_set_add(met, input_hash(&input, 0)))
            corpus_add(corpus, &bytes, &place);
    }
    return walker.stretch->size - walker.offset;
}

size_t boundaries_cut(const Isa *isa, WorkerSet *workers, const GArray *stretches, Corpus *corpus) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) walkers = g_array_new(FALSE, FALSE, sizeof(Walker));
    for (size_t i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &g_array_index(stretches, Stretch, i);
        g_ptr_array_add(steps, g_new0(Step, stretch->size));
        for (size_t at = 0; at < stretch->size;
             at += (size_t)WALKER_SPACING * isa->encoding.min_length)
            g_array_append_vals(walkers, &(Walker){stretch, steps->pdata[i], at}, 1);
    }
    /* From the end, so that a walker soon meets the tracks of the next one. */
    for (size_t end = walkers->len, count = 0; end > 0; end -= count) {
        count = MIN(end, (size_t)MOST_WALKERS);
        walk(isa, workers, &g_array_index(walkers, Walker, end - count), count);
    }
    HashSet met = {0};
    size_t left_over = 0;
    for (size_t i = 0; i < stretches->len; i++)
        left_over += collect(
            isa, (Walker){&g_array_index(stretches, Stretch, i), steps->pdata[i], 0}, &met, corpus);
    hash_set_clear(&met);
    return left_over;
}
