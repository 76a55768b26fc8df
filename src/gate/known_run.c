/* Under other witnesses one cause may fall into several, and each of those needs an example. So
 * examples are spread over kinds of finding, and a kind is a mnemonic with everyone's verdicts. */
#include "gate/known_run.h"

#include "base/hash.h"
#include "store/verdicts.h"

#include <string.h>

typedef struct {
    uint64_t order; /* the lowest are kept; equal for findings of one kind */
    Example example;
} Candidate;

typedef struct {
    const json_t *record;
    GArray *candidates; /* sorted by their order */
    size_t most;
} Choosing;

static void choosing_free(void *data) {
    g_array_unref(((Choosing *)data)->candidates);
    g_free(data);
}

/* The examples that the cause's record names come first. */
static uint64_t order_of(const Choosing *choosing, const Record *record, size_t decoder) {
    const json_t *named = json_object_get(choosing->record, "examples");
    Hex hex = bytes_hex(&record->input.bytes);
    for (size_t i = 0; i < json_array_size(named); i++)
        if (g_strcmp0(json_string_value(json_array_get(named, i)), hex.text) == 0)
            return i;
    const char *text = record->of[decoder].text;
    uint64_t kind = 0;
    for (size_t d = 0; d < record->count; d++) {
        kind = hash_pair(kind, record->of[d].verdict);
        text = text ? text : record->of[d].text;
    }
    return text ? XXH3_64bits_withSeed(text, strcspn(text, " "), kind) : kind;
}

static void offer(Choosing *choosing, const Record *record, size_t decoder) {
    GArray *candidates = choosing->candidates;
    uint64_t order = order_of(choosing, record, decoder);
    size_t place = candidates->len;
    while (place && g_array_index(candidates, Candidate, place - 1).order > order)
        place--;
    if (place && g_array_index(candidates, Candidate, place - 1).order == order)
        return;
    Candidate candidate = {order,
                           {input_asked(record, decoder), answer_digest(&record->of[decoder])}};
    g_array_insert_val(candidates, (guint)place, candidate);
    g_array_set_size(candidates, (guint)MIN(candidates->len, choosing->most));
}

static void offer_finding(const Record *record, void *choosings) {
    for (size_t d = 0; d < record->count; d++) {
        char id[CAUSE_ID_SIZE + 1];
        for (size_t i = 0; decoding_cause(&record->of[d], i, id); i++)
            if (g_hash_table_contains(choosings, id))
                offer(g_hash_table_lookup(choosings, id), record, d);
    }
}

/* A run that was killed has prepared no witness. */
static void add_witness(const json_t *record, KnownCause *cause) {
    const json_t *decodings = json_object_get(json_object_get(record, "record"), "decodings");
    const json_t *own = json_find(decodings, "decoder", json_text(record, "decoder"));
    Decoding decoding = {(unsigned)json_count(own, "length"), json_text(own, "text"),
                         cause->verdict};
    Example witness = {json_input(record, "witness"), answer_digest(&decoding)};
    if (own && witness.input.bytes.size)
        g_array_append_val(cause->examples, witness);
}

static void add_cause(Known *known, const Choosing *choosing) {
    const json_t *record = choosing->record;
    KnownCause *cause = known_add_cause(known, json_text(record, "decoder"), verdict_of(record),
                                        json_text(record, "id"), json_text(record, "title"));
    cause->fault = known_keep(known, json_text(record, "fault"));
    add_witness(record, cause);
    for (size_t i = 0; i < choosing->candidates->len && cause->examples->len < choosing->most;
         i++) {
        const Example *example = &g_array_index(choosing->candidates, Candidate, i).example;
        if (!cause->examples->len || !input_equal(&example->input, &example_at(cause, 0)->input))
            g_array_append_vals(cause->examples, example, 1);
    }
}

static void add_decoders(Known *known, const json_t *summary) {
    const json_t *decoders = json_object_get(summary, "decoders");
    for (size_t d = 0; d < json_array_size(decoders); d++) {
        const json_t *decoder = json_array_get(decoders, d);
        if (!json_is_true(json_object_get(decoder, "under_test")))
            continue;
        size_t index = known_decoder(known, json_text(decoder, "name"));
        known_decoder_at(known, index)->adapter = known_keep(known, json_text(decoder, "adapter"));
        known_decoder_at(known, index)->version = known_keep(known, json_text(decoder, "version"));
    }
}

Known *known_from_run(Store *store, size_t most_examples) {
    Known *known = known_new();
    known->arch = known_keep(known, json_text(store_summary(store), "arch"));
    known->syntax = known_keep(known, json_text(store_summary(store), "syntax"));
    /* Not the store's own format, since old shards are merged into a new file. */
    known->is_format_1 = !json_object_get(store_summary(store), "address_bits");
    add_decoders(known, store_summary(store));
    g_autoptr(json_t) records = store_causes(store);
    g_autoptr(GHashTable) choosings =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, choosing_free);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        /* Each replay of a hang costs the whole timeout. */
        bool hangs = verdict_of(record) == VERDICT_HANG;
        Choosing choosing = {record, g_array_new(FALSE, FALSE, sizeof(Candidate)),
                             hangs ? 1 : most_examples};
        g_hash_table_insert(choosings, (char *)json_text(record, "id"),
                            g_memdup2(&choosing, sizeof choosing));
    }
    store_visit_records(store, offer_finding, choosings);
    for (size_t i = 0; i < json_array_size(records); i++)
        add_cause(known,
                  g_hash_table_lookup(choosings, json_text(json_array_get(records, i), "id")));
    return known;
}
