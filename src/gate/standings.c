#include "gate/standings.h"

#include "gate/replay.h"
#include "report/standing.h"
#include "store/verdicts.h"

#include <xxhash.h>

json_t *standings_from_replays(const Known *known, const GArray *replays) {
    json_t *standings = json_object();
    for (size_t i = 0; i < replays->len; i++) {
        const Replay *replay = &g_array_index(replays, Replay, i);
        const KnownCause *cause = known_cause_at(known, replay->cause);
        standings_add(standings, cause->id, cause->is_intended);
        if (replay->is_same_bug)
            standings_add(standings, replay->diagnosis.id.text, cause->is_intended);
    }
    return standings;
}

typedef struct {
    GHashTable *causes; /* by the hash of each example with its answer and its verdict */
    json_t *standings;
    const Known *known;
    const json_t *decoders; /* the run's */
} Matching;

/* Two decoders may give one wrong text. */
static bool is_about(const Matching *matching, const KnownCause *cause, size_t decoder) {
    const KnownDecoder *old = known_decoder_at(matching->known, cause->decoder);
    const json_t *own = json_array_get(matching->decoders, decoder);
    return g_str_equal(old->name, json_text(own, "name")) ||
           (g_str_equal(old->adapter, json_text(own, "adapter")) &&
            !json_find(matching->decoders, "name", old->name));
}

static void *key_of(const Input *input, Digest answer, Verdict verdict) {
    return GSIZE_TO_POINTER(
        input_hash(input, XXH3_64bits_withSeed(&answer, sizeof answer, verdict)));
}

static void match_record(const Record *record, void *context) {
    const Matching *matching = context;
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *own = &record->of[d];
        Input input = input_asked(record, d);
        const KnownCause *cause =
            own->cause && own->verdict != VERDICT_WRONG_DETAILS
                ? g_hash_table_lookup(matching->causes,
                                      key_of(&input, answer_digest(own), own->verdict))
                : NULL;
        if (cause && is_about(matching, cause, d))
            standings_add(matching->standings, own->cause, cause->is_intended);
    }
}

json_t *standings_from_store(const Known *known, Store *store) {
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    json_t *standings = json_object();
    for (size_t i = 0; i < known->causes->len; i++) {
        KnownCause *cause = known_cause_at(known, i);
        standings_add(standings, cause->id, cause->is_intended);
        for (size_t j = 0; j < cause->examples->len; j++) {
            const Example *example = example_at(cause, j);
            g_hash_table_insert(causes, key_of(&example->input, example->answer, cause->verdict),
                                cause);
        }
    }
    store_visit_records(
        store, match_record,
        &(Matching){causes, standings, known, json_object_get(store_summary(store), "decoders")});
    return standings;
}
