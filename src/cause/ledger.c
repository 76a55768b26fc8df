#include "cause/ledger.h"

#include "base/paths.h"

#include <string.h>

static void cause_free(void *data) {
    Cause *cause = data;
    g_hash_table_unref(cause->stems);
    g_free(cause);
}

Ledger *ledger_new(void) {
    Ledger *ledger = g_new(Ledger, 1);
    ledger->causes = g_ptr_array_new_with_free_func(cause_free);
    ledger->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return ledger;
}

void ledger_free(Ledger *ledger) {
    g_hash_table_unref(ledger->by_id);
    g_ptr_array_unref(ledger->causes);
    g_free(ledger);
}

static int compare_size(const Bytes *a, const Bytes *b) {
    int order = a->size - b->size;
    order = order ? order : (int)bytes_count_ones(a) - (int)bytes_count_ones(b);
    return order ? order : bytes_compare(a, b);
}

static int compare_inputs(const Input *a, const Input *b) {
    int order = compare_size(&a->bytes, &b->bytes);
    return order ? order : input_compare(a, b);
}

static Cause *cause_for(Ledger *ledger, size_t decoder, const Diagnosis *diagnosis) {
    Cause *cause = g_hash_table_lookup(ledger->by_id, diagnosis->id.text);
    if (!cause) {
        cause = g_new(Cause, 1);
        *cause = (Cause){.best = *diagnosis,
                         .decoder = decoder,
                         .stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        g_ptr_array_add(ledger->causes, cause);
        g_hash_table_insert(ledger->by_id, g_strdup(diagnosis->id.text), cause);
    }
    int order = diagnosis->is_exotic - cause->best.is_exotic;
    order = order ? order : compare_size(&diagnosis->simplest, &cause->best.simplest);
    order = order ? order : compare_inputs(&diagnosis->finding, &cause->best.finding);
    if (order < 0)
        cause->best = *diagnosis;
    cause->best.next = NULL;
    return cause;
}

static void add_stem(Cause *cause, const char *stem) {
    if (*stem && !g_hash_table_contains(cause->stems, stem))
        g_hash_table_add(cause->stems, g_strdup(stem));
}

/* Keeps the smallest finding of each mnemonic, and of those the smallest few. */
static void add_example(Cause *cause, const Input *input, const char *stem) {
    size_t slot = 0;
    while (slot < cause->example_count && !g_str_equal(cause->example_stems[slot], stem))
        slot++;
    if (slot == MOST_EXAMPLES) {
        slot = 0;
        for (size_t i = 1; i < MOST_EXAMPLES; i++)
            slot = compare_inputs(&cause->examples[i], &cause->examples[slot]) > 0 ? i : slot;
    }
    if (slot < cause->example_count && compare_inputs(input, &cause->examples[slot]) >= 0)
        return;
    cause->example_count = MAX(cause->example_count, slot + 1);
    cause->examples[slot] = *input;
    g_strlcpy(cause->example_stems[slot], stem, NAME_CAPACITY);
}

void ledger_add(Ledger *ledger, size_t decoder, const Diagnosis *diagnosis) {
    Cause *cause = cause_for(ledger, decoder, diagnosis);
    cause->count++;
    cause->steering += diagnosis->steers;
    add_stem(cause, diagnosis->stem);
    add_example(cause, &diagnosis->finding, diagnosis->stem);
}

void ledger_merge(Ledger *ledger, const Ledger *part) {
    for (size_t i = 0; i < part->causes->len; i++) {
        const Cause *addition = part->causes->pdata[i];
        Cause *cause = cause_for(ledger, addition->decoder, &addition->best);
        cause->count += addition->count;
        cause->steering += addition->steering;
        GHashTableIter stems;
        g_hash_table_iter_init(&stems, addition->stems);
        for (void *stem = NULL; g_hash_table_iter_next(&stems, &stem, NULL);)
            add_stem(cause, stem);
        for (size_t j = 0; j < addition->example_count; j++)
            add_example(cause, &addition->examples[j], addition->example_stems[j]);
    }
}

size_t ledger_count_blaming(const Ledger *ledger) {
    size_t count = 0;
    for (size_t i = 0; i < ledger->causes->len; i++)
        count += verdict_blames(((const Cause *)ledger->causes->pdata[i])->best.key.verdict);
    return count;
}

/* Lower comes first. A wrong length derails all that follows, even from an exotic encoding. */
static int gravity(const Cause *cause) {
    enum {
        FAILURE,
        LENGTH,
        STEERING = LENGTH + 2,
        TEXT,
        REJECTION,
        EXOTIC = 3,
        DETAILS = REJECTION + EXOTIC + 1,
        ACCEPTANCE = DETAILS + EXOTIC + 1,
        LENIENCY,
        DISPUTE,
        GAP
    };
    int exotic = cause->best.is_exotic ? EXOTIC : 0;
    switch (cause->best.key.verdict) {
    case VERDICT_CRASH:
    case VERDICT_HANG:
        return FAILURE;
    case VERDICT_WRONG_LENGTH:
        return LENGTH + cause->best.is_exotic;
    case VERDICT_WRONG_TEXT:
        return (2 * cause->steering > cause->count ? STEERING : TEXT) + exotic;
    case VERDICT_REJECTS_VALID:
        return REJECTION + exotic;
    case VERDICT_WRONG_DETAILS:
        return DETAILS + exotic;
    case VERDICT_ACCEPTS_INVALID:
        return cause->best.key.is_lenient ? LENIENCY : ACCEPTANCE;
    default:
        return cause->best.key.verdict == VERDICT_DISPUTED ? DISPUTE : GAP;
    }
}

static int compare_rank(const void *a, const void *b) {
    const Cause *left = *(const Cause *const *)a;
    const Cause *right = *(const Cause *const *)b;
    if (gravity(left) != gravity(right))
        return gravity(left) - gravity(right);
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return strcmp(left->best.id.text, right->best.id.text);
}

GPtrArray *ledger_ranked(const Ledger *ledger) {
    GPtrArray *ranked = g_ptr_array_new();
    g_ptr_array_extend(ranked, ledger->causes, NULL, NULL);
    g_ptr_array_sort(ranked, compare_rank);
    return ranked;
}

GPtrArray *cause_stems(const Cause *cause) {
    GPtrArray *stems = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, cause->stems);
    for (void *stem = NULL; g_hash_table_iter_next(&iterator, &stem, NULL);)
        g_ptr_array_add(stems, stem);
    g_ptr_array_sort(stems, compare_versioned_names);
    return stems;
}
