#include "store/store.h"

#include "base/error.h"
#include "store/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#define APPLICATION_ID 0x5465736c /* "Tesl" */
#define SCHEMA_VERSION 1

enum { BUSY_MILLISECONDS = 60000 };

static const char schema[] =
    "CREATE TABLE run (id INTEGER PRIMARY KEY CHECK (id = 1), summary TEXT NOT NULL);"
    "CREATE TABLE causes (rank INTEGER PRIMARY KEY, record TEXT NOT NULL);"
    "CREATE TABLE history (seconds REAL, inputs INTEGER, formats INTEGER, causes INTEGER);"
    "CREATE TABLE batches (id INTEGER PRIMARY KEY, inputs INTEGER NOT NULL, records BLOB NOT NULL,"
    "                      trail BLOB);"
    "CREATE TABLE comparison (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);"
    "CREATE TABLE places (input BLOB PRIMARY KEY, address INTEGER NOT NULL, symbol TEXT,"
    "                     symbol_offset INTEGER NOT NULL) WITHOUT ROWID;";

struct Store {
    char *path;
    sqlite3 *database;
    bool writes;
    json_t *summary;
    int64_t last_batch;
    bool has_places;
    sqlite3_stmt *add_place; /* these two are used for every input, so they are kept */
    sqlite3_stmt *find_place;
    char *found_symbol;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static _Noreturn void die_damaged(const Store *store, const char *problem) {
    die("%s is damaged, or is not a Teasel run: %s", store->path, problem);
}

static int checked(const Store *store, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return status;
    const char *problem = sqlite3_errmsg(store->database);
    if (store->writes)
        die("cannot write %s: %s. What was stored before stays readable.", store->path, problem);
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
        die_damaged(store, problem);
    die("cannot read %s: %s", store->path, problem);
}

static void execute(const Store *store, const char *sql) {
    checked(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(const Store *store, const char *sql) {
    sqlite3_stmt *statement = NULL;
    checked(store, sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL));
    return statement;
}

static bool has_row(const Store *store, sqlite3_stmt *statement) {
    return checked(store, sqlite3_step(statement)) == SQLITE_ROW;
}

static int64_t query_integer(const Store *store, const char *sql) {
    g_autoptr(sqlite3_stmt) statement = prepare(store, sql);
    return has_row(store, statement) ? sqlite3_column_int64(statement, 0) : 0;
}

/* A reader asks for write access too, where it may have it, so that SQLite can roll back what a
 * killed run left half written. */
static Store *connect(char *path, bool writes) {
    Store *store = g_new(Store, 1);
    *store = (Store){.path = path, .writes = writes};
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    checked(store, sqlite3_open_v2(absolute, &store->database, SQLITE_OPEN_READWRITE, NULL));
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    return store;
}

static char *run_path(const char *folder) {
    return g_build_filename(folder, STORE_FILE_NAME, NULL);
}

Store *store_create(const char *folder, const json_t *summary) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        die("cannot make the folder %s: %s. Choose another with --out.", folder, g_strerror(errno));
    char *path = run_path(folder);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0 && errno == EEXIST)
        die("%s already holds a run. Choose another folder with --out, or delete it first.",
            folder);
    if (fd < 0)
        die("cannot write in the folder %s: %s. Choose another with --out.", folder,
            g_strerror(errno));
    close(fd);
    Store *store = connect(path, true);
    execute(store, "PRAGMA synchronous = NORMAL; BEGIN");
    execute(store, "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID));
    execute(store, "PRAGMA user_version = " G_STRINGIFY(SCHEMA_VERSION));
    execute(store, schema);
    store_commit(store, summary);
    return store;
}

static json_t *parse_column(const Store *store, sqlite3_stmt *statement) {
    json_t *value = json_loadb(sqlite3_column_blob(statement, 0),
                               (size_t)sqlite3_column_bytes(statement, 0), 0, NULL);
    if (!json_is_object(value))
        die_damaged(store, "it holds broken JSON");
    return value;
}

static void read_summary(Store *store) {
    g_autoptr(sqlite3_stmt) statement = prepare(store, "SELECT summary FROM run");
    if (!has_row(store, statement))
        die_damaged(store, "it has no summary");
    store->summary = parse_column(store, statement);
    json_t *decoders = json_object_get(store->summary, "decoders");
    bool is_whole = json_is_string(json_object_get(store->summary, "arch")) &&
                    json_array_size(decoders) > 0 && json_array_size(decoders) <= MAX_DECODERS;
    for (size_t i = 0; i < json_array_size(decoders); i++)
        is_whole &= json_is_string(json_object_get(json_array_get(decoders, i), "name"));
    if (!is_whole)
        die_damaged(store, "its summary is incomplete");
}

Store *store_open(const char *folder) {
    char *path = g_file_test(folder, G_FILE_TEST_IS_REGULAR) ? g_strdup(folder) : run_path(folder);
    if (access(path, R_OK) != 0)
        die("cannot read a run in %s: %s: %s. Name the folder that `teasel run` wrote.", folder,
            path, g_strerror(errno));
    Store *store = connect(path, false);
    execute(store, "BEGIN");
    if (query_integer(store, "PRAGMA application_id") != APPLICATION_ID)
        die_damaged(store, "it lacks Teasel's mark");
    int64_t version = query_integer(store, "PRAGMA user_version");
    if (version > SCHEMA_VERSION)
        die("%s has schema version %ld, and this Teasel reads up to %d. Use a newer Teasel.", path,
            (long)version, SCHEMA_VERSION);
    read_summary(store);
    store->last_batch = query_integer(store, "SELECT max(id) FROM batches");
    if (query_integer(store, "SELECT sum(inputs) FROM batches") !=
        json_integer_value(json_object_get(store->summary, "inputs")))
        die_damaged(store, "its records are not those that its summary counts");
    store->has_places = query_integer(store, "SELECT EXISTS (SELECT * FROM places)");
    execute(store, "COMMIT");
    return store;
}

json_t *store_peek_summary(const char *folder) {
    g_autofree char *path = run_path(folder);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    json_t *summary = NULL;
    if (sqlite3_open_v2(absolute, &database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        sqlite3_busy_timeout(database, BUSY_MILLISECONDS) == SQLITE_OK &&
        sqlite3_prepare_v2(database, "SELECT summary FROM run", -1, &statement, NULL) ==
            SQLITE_OK &&
        sqlite3_step(statement) == SQLITE_ROW)
        summary = json_loads((const char *)sqlite3_column_text(statement, 0), 0, NULL);
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return summary;
}

void store_close(Store *store) {
    sqlite3_finalize(store->add_place);
    sqlite3_finalize(store->find_place);
    g_free(store->found_symbol);
    sqlite3_close(store->database);
    json_decref(store->summary);
    g_free(store->path);
    g_free(store);
}

static void begin_writing(const Store *store) {
    if (sqlite3_get_autocommit(store->database))
        execute(store, "BEGIN IMMEDIATE");
}

void store_add_batch(Store *store, GBytes *records, GBytes *trail, size_t count) {
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement =
        prepare(store, "INSERT INTO batches (inputs, records, trail) VALUES (?, ?, ?)");
    sqlite3_bind_int64(statement, 1, (int64_t)count);
    sqlite3_bind_blob64(statement, 2, g_bytes_get_data(records, NULL), g_bytes_get_size(records),
                        NULL);
    if (trail)
        sqlite3_bind_blob64(statement, 3, g_bytes_get_data(trail, NULL), g_bytes_get_size(trail),
                            NULL);
    has_row(store, statement);
}

void store_add_place(Store *store, const Bytes *input, const Place *place) {
    if (!place->is_known)
        return;
    begin_writing(store);
    store->has_places = true;
    if (!store->add_place)
        store->add_place = prepare(store, "INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?)");
    sqlite3_stmt *statement = store->add_place;
    sqlite3_bind_blob(statement, 1, input->at, input->size, NULL);
    sqlite3_bind_int64(statement, 2, (int64_t)place->address);
    sqlite3_bind_text(statement, 3, place->symbol, -1, NULL);
    sqlite3_bind_int64(statement, 4, (int64_t)place->offset);
    has_row(store, statement);
    sqlite3_reset(statement);
}

Place store_place_of(Store *store, const Bytes *input) {
    Place place = {0};
    /* A query takes a lock on the file, which most runs need not pay for at each finding. */
    if (!store->has_places)
        return place;
    if (!store->find_place)
        store->find_place =
            prepare(store, "SELECT address, symbol, symbol_offset FROM places WHERE input = ?");
    sqlite3_stmt *statement = store->find_place;
    sqlite3_bind_blob(statement, 1, input->at, input->size, NULL);
    if (has_row(store, statement)) {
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
    g_autoptr(sqlite3_stmt) statement = prepare(store, "REPLACE INTO run VALUES (1, ?)");
    bind_json(statement, 1, summary);
    has_row(store, statement);
    execute(store, "COMMIT");
}

json_t *store_summary(const Store *store) {
    return store->summary;
}

/* One query a batch, so that a slow reader never blocks the run that is still writing. */
static char *read_batch(const Store *store, const char *query, size_t batch) {
    g_autoptr(sqlite3_stmt) statement = prepare(store, query);
    sqlite3_bind_int64(statement, 1, (int64_t)batch + 1);
    if (!has_row(store, statement))
        die_damaged(store, "a batch of records is missing");
    const void *data = sqlite3_column_blob(statement, 0);
    char *lines = pack_expand(data, (size_t)sqlite3_column_bytes(statement, 0));
    if (!lines)
        die_damaged(store, "a batch of records fails its checksum");
    return lines;
}

size_t store_batch_count(const Store *store) {
    return (size_t)store->last_batch;
}

char *store_records(const Store *store, size_t batch) {
    return read_batch(store, "SELECT records FROM batches WHERE id = ?", batch);
}

char *store_trail(const Store *store, size_t batch) {
    return read_batch(store, "SELECT trail FROM batches WHERE id = ?", batch);
}

void store_visit_records(Store *store, RecordVisitor *visit, void *context) {
    size_t decoders = json_array_size(json_object_get(store->summary, "decoders"));
    for (size_t batch = 0; batch < store_batch_count(store); batch++) {
        g_autofree char *lines = store_records(store, batch);
        Record record;
        for (char *rest = lines; *rest;) {
            if (!pack_next(&rest, decoders, &record))
                die_damaged(store, "a record cannot be read");
            visit(&record, context);
        }
    }
}

void store_set_causes(Store *store, const json_t *causes) {
    begin_writing(store);
    execute(store, "DELETE FROM causes");
    g_autoptr(sqlite3_stmt) statement = prepare(store, "INSERT INTO causes (record) VALUES (?)");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        bind_json(statement, 1, json_array_get(causes, i));
        has_row(store, statement);
        sqlite3_reset(statement);
    }
}

json_t *store_causes(Store *store) {
    json_t *causes = json_array();
    g_autoptr(sqlite3_stmt) statement = prepare(store, "SELECT record FROM causes ORDER BY rank");
    while (has_row(store, statement))
        json_array_append_new(causes, parse_column(store, statement));
    return causes;
}

void store_set_comparison(Store *store, const json_t *comparison) {
    store->writes = true;
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement = prepare(store, "REPLACE INTO comparison VALUES (1, ?)");
    bind_json(statement, 1, comparison);
    has_row(store, statement);
}

json_t *store_comparison(Store *store) {
    g_autoptr(sqlite3_stmt) statement = prepare(store, "SELECT record FROM comparison");
    return has_row(store, statement) ? parse_column(store, statement) : NULL;
}

void store_add_moment(Store *store, const Moment *moment) {
    begin_writing(store);
    g_autoptr(sqlite3_stmt) statement = prepare(store, "INSERT INTO history VALUES (?, ?, ?, ?)");
    sqlite3_bind_double(statement, 1, moment->seconds);
    sqlite3_bind_int64(statement, 2, (int64_t)moment->inputs);
    sqlite3_bind_int64(statement, 3, (int64_t)moment->formats);
    sqlite3_bind_int64(statement, 4, (int64_t)moment->blaming_causes);
    has_row(store, statement);
}

GArray *store_history(Store *store) {
    GArray *history = g_array_new(FALSE, FALSE, sizeof(Moment));
    g_autoptr(sqlite3_stmt) statement = prepare(store, "SELECT * FROM history ORDER BY rowid");
    while (has_row(store, statement)) {
        Moment moment = {sqlite3_column_double(statement, 0),
                         (uint64_t)sqlite3_column_int64(statement, 1),
                         (uint64_t)sqlite3_column_int64(statement, 2),
                         (uint64_t)sqlite3_column_int64(statement, 3)};
        g_array_append_val(history, moment);
    }
    return history;
}
