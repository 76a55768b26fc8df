/* The tables of a run's file. */
#include "store/store.h"

#include "store/checksums.h"
#include "store/pack.h"

#include <stdlib.h>

static void begin_writing(const Store *store) {
    if (sqlite3_get_autocommit(store->database))
        database_execute(store, "BEGIN IMMEDIATE");
}

static void bind_bytes(sqlite3_stmt *statement, int index, GBytes *bytes) {
    sqlite3_bind_blob64(statement, index, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                        NULL);
}

void store_add_batch(Store *store, GBytes *records, GBytes *merge_data, size_t count) {
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "INSERT INTO batches (inputs, records, trail) VALUES (?, ?, ?)");
    sqlite3_bind_int64(statement, 1, (int64_t)count);
    bind_bytes(statement, 2, records);
    if (merge_data)
        bind_bytes(statement, 3, merge_data);
    database_step(store, statement);
}

/* SQLite never takes a text for a blob, so the two kinds of key cannot meet. */
static void bind_input(sqlite3_stmt *statement, int index, const Input *input) {
    if (input_is_plain(input))
        sqlite3_bind_blob(statement, index, input->bytes.at, input->bytes.size, NULL);
    else
        sqlite3_bind_text(statement, index, g_strdup(input_text(input).text), -1, g_free);
}

void store_add_place(Store *store, const Input *input, const Place *place) {
    if (!place->is_known)
        return;
    begin_writing(store);
    store->has_places = true;
    if (!store->add_place)
        store->add_place =
            database_prepare(store, "INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?)");
    sqlite3_stmt *statement = store->add_place;
    bind_input(statement, 1, input);
    sqlite3_bind_int64(statement, 2, (int64_t)place->address);
    sqlite3_bind_text(statement, 3, place->symbol, -1, NULL);
    sqlite3_bind_int64(statement, 4, (int64_t)place->offset);
    database_step(store, statement);
    sqlite3_reset(statement);
}

bool store_has_places(const Store *store) {
    return store->has_places;
}

Place store_place_of(Store *store, const Input *input) {
    Place place = {0};
    /* A query takes a lock on the file, which most runs need not pay for at each finding. */
    if (!store->has_places)
        return place;
    if (!store->find_place)
        store->find_place = database_prepare(
            store, "SELECT address, symbol, symbol_offset FROM places WHERE input = ?");
    sqlite3_stmt *statement = store->find_place;
    bind_input(statement, 1, input);
    if (database_step(store, statement)) {
        const char *symbol = (const char *)sqlite3_column_text(statement, 1);
        g_free(store->found_symbol);
        store->found_symbol = symbol ? g_utf8_make_valid(symbol, -1) : NULL;
        place = (Place){.is_known = true,
                        .address = (uint64_t)sqlite3_column_int64(statement, 0),
                        .symbol = store->found_symbol,
                        .offset = (uint64_t)sqlite3_column_int64(statement, 2)};
    }
    sqlite3_reset(statement);
    return place;
}

static void bind_json(sqlite3_stmt *statement, int index, const json_t *value) {
    sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(9)),
                      -1, free);
}

void store_commit(Store *store, const json_t *summary) {
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement = database_prepare(store, "REPLACE INTO run VALUES (1, ?)");
    bind_json(statement, 1, summary);
    database_step(store, statement);
    checksums_update(store, TABLE_RUN);
    database_execute(store, "COMMIT");
}

_Noreturn void store_die_damaged(const Store *store, const char *problem) {
    database_die_damaged(store, problem);
}

json_t *store_summary(const Store *store) {
    return store->summary;
}

/* One query a row, so that a slow reader never blocks the run that is still writing. */
static GBytes *read_pack(const Store *store, const char *query, size_t index) {
    g_autoptr(sqlite3_stmt) statement = database_prepare(store, query);
    sqlite3_bind_int64(statement, 1, (int64_t)index + 1);
    if (!database_step(store, statement))
        database_die_damaged(store, "a batch of records is missing");
    const void *data = sqlite3_column_blob(statement, 0);
    size_t size = (size_t)sqlite3_column_bytes(statement, 0);
    char *expanded = pack_expand(data, size);
    if (!expanded)
        database_die_damaged(store, "a batch of records fails its checksum");
    return g_bytes_new_take(expanded, pack_expanded_size(data, size));
}

static char *read_batch(const Store *store, const char *query, size_t batch) {
    size_t size = 0;
    return g_bytes_unref_to_data(read_pack(store, query, batch), &size);
}

size_t store_batch_count(const Store *store) {
    return (size_t)store->last_batch;
}

char *store_records(const Store *store, size_t batch) {
    return read_batch(store, "SELECT records FROM batches WHERE id = ?", batch);
}

char *store_merge_data(const Store *store, size_t batch) {
    return read_batch(store, "SELECT trail FROM batches WHERE id = ?", batch);
}

void store_visit_records(Store *store, RecordVisitor *visit, void *context) {
    size_t decoders = json_array_size(json_object_get(store->summary, "decoders"));
    for (size_t batch = 0; batch < store_batch_count(store); batch++) {
        g_autofree char *lines = store_records(store, batch);
        Record record;
        for (char *rest = lines; *rest;) {
            if (!pack_next(&rest, decoders, &record))
                database_die_damaged(store, "a record cannot be read");
            visit(&record, context);
        }
    }
}

void store_set_causes(Store *store, const json_t *causes) {
    begin_writing(store);
    database_execute(store, "DELETE FROM causes");
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "INSERT INTO causes (record) VALUES (?)");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        bind_json(statement, 1, json_array_get(causes, i));
        database_step(store, statement);
        sqlite3_reset(statement);
    }
    checksums_update(store, TABLE_CAUSES);
}

json_t *store_causes(Store *store) {
    return checksums_read_table(store, TABLE_CAUSES);
}

void store_set_comparison(Store *store, const json_t *comparison) {
    store->writes = true;
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "REPLACE INTO comparison VALUES (1, ?)");
    bind_json(statement, 1, comparison);
    database_step(store, statement);
    checksums_update(store, TABLE_COMPARISON);
}

json_t *store_comparison(Store *store) {
    g_autoptr(json_t) rows = checksums_read_table(store, TABLE_COMPARISON);
    return json_incref(json_array_get(rows, 0));
}

void store_add_moment(Store *store, const Moment *moment) {
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "INSERT INTO history VALUES (?, ?, ?, ?)");
    sqlite3_bind_double(statement, 1, moment->seconds);
    sqlite3_bind_int64(statement, 2, (int64_t)moment->inputs);
    sqlite3_bind_int64(statement, 3, (int64_t)moment->formats);
    sqlite3_bind_int64(statement, 4, (int64_t)moment->blaming_causes);
    database_step(store, statement);
}

GArray *store_history(Store *store) {
    GArray *history = g_array_new(FALSE, FALSE, sizeof(Moment));
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "SELECT * FROM history ORDER BY rowid");
    while (database_step(store, statement)) {
        Moment moment = {sqlite3_column_double(statement, 0),
                         (uint64_t)sqlite3_column_int64(statement, 1),
                         (uint64_t)sqlite3_column_int64(statement, 2),
                         (uint64_t)sqlite3_column_int64(statement, 3)};
        g_array_append_val(history, moment);
    }
    return history;
}

static void add_pack(const Store *store, const char *sql, const GString *data) {
    g_autoptr(GBytes) pack = pack_compress(data);
    g_autoptr(sqlite3_stmt) statement = database_prepare(store, sql);
    bind_bytes(statement, 1, pack);
    database_step(store, statement);
}

void store_add_checkpoint(Store *store, const GString *snapshot, const GString *journal_entry) {
    begin_writing(store);
    add_pack(store, "REPLACE INTO snapshot VALUES (1, ?)", snapshot);
    add_pack(store, "INSERT INTO journal (tape) VALUES (?)", journal_entry);
}

void store_drop_checkpoints(Store *store) {
    begin_writing(store);
    database_execute(store, "DELETE FROM snapshot; DELETE FROM journal");
}

size_t store_journal_size(const Store *store) {
    return (size_t)database_integer(store, "SELECT max(id) FROM journal");
}

GBytes *store_journal_entry(const Store *store, size_t index) {
    return read_pack(store, "SELECT tape FROM journal WHERE id = ?", index);
}

GBytes *store_snapshot(const Store *store) {
    return read_pack(store, "SELECT tape FROM snapshot WHERE id = ?", 0);
}
