/* A shard judges the first input of each format in its own share, in the strategy's order. So the
 * first of each format over all shares was judged by some shard. Reading the shards in that order,
 * and dropping the repeats, gives the very records of a run that was not split. */
#include "run/merge.h"

#include "base/error.h"
#include "base/words.h"
#include "report/cause_json.h"
#include "run/failures.h"
#include "run/merge_data.h"
#include "run/tally.h"
#include "store/pack.h"
#include "store/verdicts.h"

enum { BATCH_SIZE = 8192 };

/* One shard, at its next record. */
typedef struct {
    ShardSet *shards;
    size_t index;
    size_t next_batch;
    char *records;
    char *merge_data;
    char *next_record;
    char *next_merge_data;
    Record record;
    Admission admission;
    GArray *diagnoses; /* one for each cause of each decoding */
} Reader;

typedef struct {
    DecoderNames decoders;
    Store *store;
    Tally tally;
    Formats formats;
    HashSet keys;
    Ledger *ledger;
    GHashTable *donors; /* from a Cause to the Reader that gave its plainest finding */
    GString *lines;
    size_t line_count;
} Merge;

static Store *visit(const Reader *reader) {
    return shard_set_visit(reader->shards, reader->index);
}

/* Returns false at the shard's end. */
static bool advance(Reader *reader, size_t decoders) {
    while (!reader->next_record || !*reader->next_record) {
        g_clear_pointer(&reader->records, g_free);
        g_clear_pointer(&reader->merge_data, g_free);
        if (reader->next_batch == store_batch_count(reader->shards->stores[reader->index]))
            return false;
        reader->next_record = reader->records = store_records(visit(reader), reader->next_batch);
        reader->next_merge_data = reader->merge_data =
            store_merge_data(visit(reader), reader->next_batch++);
    }
    if (!pack_next(&reader->next_record, decoders, &reader->record) ||
        !merge_data_next(&reader->next_merge_data, &reader->record, &reader->admission,
                         reader->diagnoses))
        die("the shard in %s is damaged. Delete it, and run it again.",
            reader->shards->folders[reader->index]);
    return true;
}

static void flush_batch(Merge *merge) {
    if (!merge->line_count)
        return;
    g_autoptr(GBytes) records = pack_compress(merge->lines);
    store_add_batch(merge->store, records, NULL, merge->line_count);
    g_string_truncate(merge->lines, 0);
    merge->line_count = 0;
}

static void take_record(Merge *merge, Reader *reader) {
    const Record *record = &reader->record;
    tally_record(&merge->tally, record, merge->decoders.under_test);
    tally_format(&merge->tally, &merge->formats, reader->admission.format,
                 record_is_difference(record, merge->decoders.under_test));
    const Diagnosis *diagnosis = (const Diagnosis *)reader->diagnoses->data;
    char id[CAUSE_ID_SIZE + 1];
    for (size_t d = 0; d < record->count; d++) {
        for (size_t i = 0; decoding_cause(&record->of[d], i, id); i++, diagnosis++) {
            ledger_add(merge->ledger, d, diagnosis);
            Cause *cause = g_hash_table_lookup(merge->ledger->by_id, id);
            if (input_equal(&cause->best.finding, &diagnosis->finding))
                g_hash_table_insert(merge->donors, cause, reader);
        }
    }
    if (record->count && store_has_places(reader->shards->stores[reader->index])) {
        Place place = store_place_of(visit(reader), &record->input);
        store_add_place(merge->store, &record->input, &place);
    }
    pack_add(merge->lines, record, record->count > 0);
    if (++merge->line_count == BATCH_SIZE)
        flush_batch(merge);
}

static int compare_readers(const void *a, const void *b, void *unused) {
    (void)unused;
    uint64_t left = ((const Reader *)a)->admission.number;
    uint64_t right = ((const Reader *)b)->admission.number;
    return (left > right) - (left < right);
}

static void take_records(Merge *merge, Reader *readers, size_t count) {
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count; i++) {
        readers[i].diagnoses = g_array_new(FALSE, FALSE, sizeof(Diagnosis));
        g_ptr_array_add(arrays, readers[i].diagnoses);
        if (advance(&readers[i], merge->decoders.count))
            g_sequence_insert_sorted(queue, &readers[i], compare_readers, NULL);
    }
    while (!g_sequence_is_empty(queue)) {
        GSequenceIter *first = g_sequence_get_begin_iter(queue);
        Reader *reader = g_sequence_get(first);
        if (hash_set_add(&merge->keys, reader->admission.key))
            take_record(merge, reader);
        if (advance(reader, merge->decoders.count))
            g_sequence_sort_changed(first, compare_readers, NULL);
        else
            g_sequence_remove(first);
    }
    flush_batch(merge);
}

/* Gives each record the witness that its donor prepared, and notes the causes that have no record.
 */
static void take_witnesses(const Merge *merge, const Reader *reader, json_t *records_by_id,
                           json_t *left_behind) {
    g_autoptr(json_t) offers = store_causes(visit(reader));
    for (size_t i = 0; i < json_array_size(offers); i++) {
        json_t *offer = json_array_get(offers, i);
        const char *id = json_text(offer, "id");
        const Cause *cause = g_hash_table_lookup(merge->ledger->by_id, id);
        if (!cause && cause_blames(offer))
            json_object_set(left_behind, id, json_true());
        if (cause && g_hash_table_lookup(merge->donors, cause) == reader) {
            json_t *record = json_object_get(records_by_id, id);
            json_object_update_missing(record, offer);
            json_object_set(record, "witness", json_object_get(offer, "witness"));
            cause_json_add_contrast(record, json_string_value(json_object_get(offer, "contrast")));
        }
    }
}

static size_t store_merged_causes(Merge *merge, const Reader *readers, size_t count) {
    g_autoptr(GPtrArray) ranked = ledger_ranked(merge->ledger);
    g_autoptr(json_t) records = json_array();
    g_autoptr(json_t) records_by_id = json_object();
    for (size_t i = 0; i < ranked->len; i++) {
        json_t *record = cause_json(&merge->decoders, ranked->pdata[i], i + 1);
        json_array_append_new(records, record);
        json_object_set(records_by_id, json_text(record, "id"), record);
    }
    g_autoptr(json_t) left_behind = json_object();
    for (size_t i = 0; i < count; i++)
        take_witnesses(merge, &readers[i], records_by_id, left_behind);
    store_set_causes(merge->store, records);
    merge->tally.causes = ranked->len;
    merge->tally.blaming_causes = ledger_count_blaming(merge->ledger);
    return json_object_size(left_behind);
}

static void finish_summary(Merge *merge, const ShardSet *shards, json_t *summary) {
    const char *ending = json_text(store_summary(shards->stores[0]), "ending");
    double cpu_seconds = 0;
    double slowest = 0;
    for (size_t i = 0; i < shards->count; i++) {
        const json_t *part = store_summary(shards->stores[i]);
        merge->tally.generated += json_count(part, "generated");
        merge->tally.decodes += json_count(part, "decodes");
        cpu_seconds += json_number_value(json_object_get(part, "cpu_seconds"));
        slowest = MAX(slowest, json_number_value(json_object_get(part, "seconds")));
        ending = words_include("time broken", json_text(part, "ending")) ? json_text(part, "ending")
                                                                         : ending;
        summary_add_health(summary, json_object_get(part, "health"));
    }
    summary_set_ending(summary, ending, cpu_seconds, slowest);
    summary_set_counts(summary, &merge->tally);
    store_add_moment(merge->store, &(Moment){slowest, merge->tally.inputs, merge->tally.formats,
                                             merge->tally.blaming_causes});
}

static json_t *blank_summary(const ShardSet *shards) {
    json_t *summary = json_deep_copy(store_summary(shards->stores[0]));
    static const char *const of_one_shard[] = {"shard", "arguments", "stamps", "health"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_one_shard); i++)
        json_object_del(summary, of_one_shard[i]);
    json_object_set_new(summary, "shards", json_integer((json_int_t)shards->count));
    summary_set_ending(summary, "unfinished", 0, 0);
    summary_set_counts(summary, &(Tally){0});
    return summary;
}

size_t merge_shards(ShardSet *shards, const char *folder) {
    g_autoptr(json_t) summary = blank_summary(shards);
    g_autoptr(Store) store = store_create(folder, summary);
    g_autoptr(GHashTable) donors = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    Merge merge = {.decoders = decoder_names_of_summary(summary),
                   .store = store,
                   .ledger = ledger_new(),
                   .donors = donors,
                   .lines = lines};
    g_autofree Reader *readers = g_new0(Reader, shards->count);
    for (size_t i = 0; i < shards->count; i++)
        readers[i] = (Reader){.shards = shards, .index = i};
    take_records(&merge, readers, shards->count);
    size_t left_behind = store_merged_causes(&merge, readers, shards->count);
    finish_summary(&merge, shards, summary);
    store_commit(store, summary);
    ledger_free(merge.ledger);
    hash_set_clear(&merge.keys);
    formats_clear(&merge.formats);
    return left_behind;
}
