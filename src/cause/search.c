#include "cause/search.h"

#include "base/random.h"

#include <xxhash.h>

enum { DECODED_AT_ONCE = 1 << 14, TRIES_A_MNEMONIC = 6 };

void finding_move(Finding *finding, const Input *input, const Outcome *outcomes) {
    const Outcome *own = &outcomes[finding->decoder];
    bool keeps_all = !own->length || verdict_is_failure(own->verdict);
    finding->input = keeps_all ? *input : input_with(input, bytes_cut(&input->bytes, own->length));
    finding->outcomes = outcomes;
    finding->reference = own->reference;
}

void finding_settle(Finding *finding, TriggerKind trigger, const char *name) {
    finding->key = (CauseKey){finding->key.verdict, .trigger.kind = (uint8_t)trigger};
    g_strlcpy(finding->key.trigger.name, name, sizeof finding->key.trigger.name);
    finding->is_settled = true;
}

void append_moved(const Isa *isa, const Finding *finding, Move move, GArray *inputs) {
    g_autoptr(GArray) neighbours = bytes_array_new();
    encoding_neighbours(&isa->encoding, &finding->input.bytes, move, neighbours);
    for (size_t i = 0; i < neighbours->len; i++)
        input_append(inputs, input_with(&finding->input,
                                        encoding_padded(&isa->encoding, *bytes_at(neighbours, i))));
}

void answers_compare(Diagnoser *diagnoser, const Finding *finding, const Answered *answered,
                     size_t index, Difference *difference) {
    const size_t decoders[] = {own_outcome(finding)->rival, finding->reference};
    const Answer *answers[] = {&answered->rival[index], &answered->reference[index]};
    char texts[2][TEXT_CAPACITY];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_strlcpy(
            texts[i],
            judge_normalise(diagnoser->judge, decoders[i], answers[i], finding->input.address),
            sizeof texts[i]);
    if (answers[0]->length && answers[1]->length && !g_str_equal(texts[0], texts[1]))
        texts_compare(diagnoser, texts[0], texts[1], difference);
    else
        *difference = (Difference){0};
}

/* An instruction's shape is the punctuation of its operands. */
static uint64_t shape_of(const Isa *isa, const char *text) {
    Span body = text_body(isa, text);
    Span mnemonic = text_mnemonic(isa, body);
    uint64_t shape = 0;
    for (const char *next = mnemonic.start + mnemonic.size; next < body.start + body.size; next++)
        shape = g_ascii_ispunct(*next) ? 31 * shape + (uint64_t)*next : shape;
    return shape;
}

unsigned answer_distance(const Isa *isa, const Answer *one, const Answer *other) {
    return 2 * (shape_of(isa, one->text) != shape_of(isa, other->text)) +
           (one->length != other->length);
}

/* `tries` counts the neighbours that were kept, by their mnemonic and distance. */
static bool is_kept(Diagnoser *diagnoser, Keep keep, const Answer *base, const Answer *answer,
                    GHashTable *tries) {
    if (keep == KEEP_ALL || !answer->length)
        return answer->length;
    Span mnemonic = mnemonic_of(diagnoser->isa, answer->text);
    bool is_same = span_equal(mnemonic, mnemonic_of(diagnoser->isa, base->text));
    if (keep == KEEP_SAME_MNEMONIC || is_same)
        return keep == KEEP_SAME_MNEMONIC && is_same;
    void *key = GSIZE_TO_POINTER(hash_pair(XXH3_64bits(mnemonic.start, mnemonic.size),
                                           answer_distance(diagnoser->isa, base, answer)));
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(tries, key)) + 1;
    g_hash_table_insert(tries, key, GUINT_TO_POINTER(count));
    return count <= TRIES_A_MNEMONIC &&
           !g_str_equal(stem_of(diagnoser, answer->text), stem_of(diagnoser, base->text));
}

/* A finding, and where its inputs end in an array that many share. */
typedef struct {
    Finding *finding;
    size_t end;
} Part;

/* The findings have one reference and one rival. Their parts become those of `probes`. */
static void read_answers(Diagnoser *diagnoser, const Step *step, Part *parts, size_t count,
                         GArray *inputs, GArray *probes) {
    const Outcome *outcome = own_outcome(parts->finding);
    g_auto(Answers) reference = {0};
    g_auto(Answers) rival = {0};
    g_autoptr(GHashTable) tries = g_hash_table_new(NULL, NULL);
    worker_set_ask(&diagnoser->judge->workers, parts->finding->reference, inputs, &reference);
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        Answer base = reference.at[next];
        g_hash_table_remove_all(tries);
        for (size_t first = next; next < parts[i].end; next++) {
            if (next > first && !is_kept(diagnoser, step->keep, &base, &reference.at[next], tries))
                continue;
            reference.at[kept] = reference.at[next];
            *input_at(inputs, kept++) = *input_at(inputs, next);
        }
        parts[i].end = kept;
    }
    worker_set_ask(&diagnoser->judge->workers, outcome->rival,
                   g_array_set_size(inputs, (guint)kept), &rival);
    for (size_t i = 0, first = 0; i < count; i++) {
        Answered answered = {input_at(inputs, first), &reference.at[first], &rival.at[first],
                             parts[i].end - first};
        first = parts[i].end;
        step->read(step, diagnoser, parts[i].finding, &answered, probes);
        parts[i].end = probes->len;
    }
    g_array_set_size(inputs, 0);
}

static int compare_decoders(const void *a, const void *b) {
    const Finding *left = ((const Part *)a)->finding;
    const Finding *right = ((const Part *)b)->finding;
    return (int)(left->reference * MAX_DECODERS + own_outcome(left)->rival) -
           (int)(right->reference * MAX_DECODERS + own_outcome(right)->rival);
}

static void choose_probes(Diagnoser *diagnoser, const Step *step, GArray *all, GArray *probes) {
    const Isa *isa = diagnoser->isa;
    g_array_sort(all, compare_decoders);
    Part *parts = (Part *)all->data;
    g_autoptr(GArray) inputs = input_array_new();
    size_t count = 0;
    for (size_t i = 0, first = 0; i < all->len; i++) {
        Finding *finding = parts[i].finding;
        bool ends_group = i + 1 == all->len || compare_decoders(&parts[i], &parts[i + 1]) != 0;
        size_t start = inputs->len;
        input_append(inputs, finding->input);
        step->neighbours(step, isa, finding, inputs);
        if (inputs->len > start + 1)
            parts[count++] = (Part){finding, inputs->len};
        else
            g_array_set_size(inputs, (guint)start);
        if (count > first && (ends_group || inputs->len >= DECODED_AT_ONCE)) {
            read_answers(diagnoser, step, &parts[first], count - first, inputs, probes);
            first = count;
        }
    }
    g_array_set_size(all, (guint)count);
}

void search_step(Diagnoser *diagnoser, const Step *step, const GPtrArray *findings) {
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_autoptr(GArray) probes = input_array_new();
    for (size_t i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (finding->is_settled)
            continue;
        if (!step->read)
            step->neighbours(step, diagnoser->isa, finding, probes);
        g_array_append_vals(parts, &(Part){finding, probes->len}, 1);
    }
    if (step->read)
        choose_probes(diagnoser, step, parts, probes);
    outcomes_learn(diagnoser, probes);
    for (size_t i = 0, first = 0; step->conclude && i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        step->conclude(step, diagnoser, part->finding, input_at(probes, first), part->end - first);
        first = part->end;
    }
}
