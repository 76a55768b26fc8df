/* Making a run's file, and checking one before it is used. */
#include "base/error.h"
#include "store/checksums.h"
#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define APPLICATION_ID 0x5465736c /* "Tesl" */

static const char schema[] =
    "CREATE TABLE run (id INTEGER PRIMARY KEY CHECK (id = 1), summary TEXT NOT NULL);"
    "CREATE TABLE causes (rank INTEGER PRIMARY KEY, record TEXT NOT NULL);"
    "CREATE TABLE history (seconds REAL, inputs INTEGER, formats INTEGER, causes INTEGER);"
    "CREATE TABLE batches (id INTEGER PRIMARY KEY, inputs INTEGER NOT NULL, records BLOB NOT NULL,"
    "                      trail BLOB);"
    "CREATE TABLE comparison (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);"
    "CREATE TABLE places (input BLOB PRIMARY KEY, address INTEGER NOT NULL, symbol TEXT,"
    "                     symbol_offset INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE snapshot (id INTEGER PRIMARY KEY CHECK (id = 1), tape BLOB NOT NULL);"
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, tape BLOB NOT NULL);";

static char *run_path(const char *folder) {
    return g_build_filename(folder, STORE_FILE_NAME, NULL);
}

static void read_summary(Store *store) {
    g_autoptr(json_t) rows = checksums_read_table(store, TABLE_RUN);
    store->summary = json_incref(json_array_get(rows, 0));
    if (!store->summary)
        database_die_damaged(store, "it has no summary");
    json_t *decoders = json_object_get(store->summary, "decoders");
    bool is_whole = json_is_string(json_object_get(store->summary, "arch")) &&
                    json_array_size(decoders) > 0 && json_array_size(decoders) <= MAX_DECODERS;
    for (size_t i = 0; i < json_array_size(decoders); i++)
        is_whole &= json_is_string(json_object_get(json_array_get(decoders, i), "name"));
    if (!is_whole)
        database_die_damaged(store, "its summary is incomplete");
}

/* As a run leaves it that is killed before its first commit. */
static bool is_blank(const Store *store) {
    return !database_integer(store, "SELECT count(*) FROM sqlite_master");
}

static void check_and_read(Store *store) {
    if (database_integer(store, "PRAGMA application_id") != APPLICATION_ID)
        database_die_damaged(store, "it lacks Teasel's mark");
    int64_t version = database_integer(store, "PRAGMA user_version");
    if (version > STORE_FORMAT_VERSION)
        die("%s has schema version %ld, and this Teasel reads up to %d. Use a newer Teasel.",
            store->path, (long)version, STORE_FORMAT_VERSION);
    store->format_version = (int)version;
    read_summary(store);
    store->last_batch = database_integer(store, "SELECT max(id) FROM batches");
    if (database_integer(store, "SELECT sum(inputs) FROM batches") !=
        json_integer_value(json_object_get(store->summary, "inputs")))
        database_die_damaged(store, "its records are not those that its summary counts");
    store->has_places = database_integer(store, "SELECT EXISTS (SELECT * FROM places)");
}

Store *store_open(const char *folder) {
    char *path = g_file_test(folder, G_FILE_TEST_IS_REGULAR) ? g_strdup(folder) : run_path(folder);
    if (access(path, R_OK) != 0)
        die("cannot read a run in %s: %s: %s. Name the folder that `teasel run` wrote.", folder,
            path, g_strerror(errno));
    Store *store = database_connect(path, false);
    database_execute(store, "BEGIN");
    if (is_blank(store))
        database_die_damaged(store, "it is empty, as when a run is killed at its very start");
    check_and_read(store);
    database_execute(store, "COMMIT");
    return store;
}

/* It waits a moment, as a killed run takes one to let go. */
static int lock_folder(const char *folder) {
    enum { TRIES = 50, PAUSE_MICROSECONDS = 20000 };
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int tries = 1; lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK) {
            note_once("the file system of %s has no locks. Start no other run in that folder until "
                      "this one ends.",
                      folder);
            break;
        }
        if (tries == TRIES)
            die("%s already holds a run, which another teasel is still writing. Wait for it, or "
                "choose another folder with --out.",
                folder);
        g_usleep(PAUSE_MICROSECONDS);
    }
    return lock;
}

Store *store_take(const char *folder, bool resumes) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        die("cannot make the folder %s: %s. Choose another with --out.", folder, g_strerror(errno));
    int lock = lock_folder(folder);
    char *path = run_path(folder);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        die("cannot write in the folder %s: %s. Choose another with --out.", folder,
            g_strerror(errno));
    close(fd);
    Store *store = database_connect(path, true);
    store->folder_lock = lock;
    database_execute(store, "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF");
    if (is_blank(store)) {
        /* The file shrinks when the journal goes. */
        database_execute(store, "PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE");
        database_execute(store, "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID));
        database_execute(store, "PRAGMA user_version = " G_STRINGIFY(STORE_FORMAT_VERSION));
        database_execute(store, schema);
        store->format_version = STORE_FORMAT_VERSION;
    } else if (resumes) {
        check_and_read(store);
    } else {
        die("%s already holds a run. Choose another folder with --out, delete it first, or go on "
            "with it by `teasel run --resume`.",
            folder);
    }
    return store;
}

int store_format_version(const Store *store) {
    return store->format_version;
}

Store *store_create(const char *folder, const json_t *summary) {
    Store *store = store_take(folder, false);
    store_commit(store, summary);
    return store;
}

json_t *store_peek_summary(const char *folder) {
    g_autofree char *path = run_path(folder);
    if (access(path, R_OK) != 0)
        return NULL;
    g_autoptr(Store) store = database_connect(g_steal_pointer(&path), false);
    g_autoptr(sqlite3_stmt) statement = NULL;
    if (sqlite3_prepare_v2(store->database, "SELECT summary FROM run", -1, &statement, NULL) !=
            SQLITE_OK ||
        sqlite3_step(statement) != SQLITE_ROW)
        return NULL;
    return json_loads((const char *)sqlite3_column_text(statement, 0), 0, NULL);
}

void store_disconnect(Store *store) {
    g_clear_pointer(&store->add_place, sqlite3_finalize);
    g_clear_pointer(&store->find_place, sqlite3_finalize);
    g_clear_pointer(&store->database, sqlite3_close);
}

void store_reconnect(Store *store) {
    if (!store->database)
        database_open(store);
}

void store_close(Store *store) {
    store_disconnect(store);
    g_free(store->found_symbol);
    if (store->folder_lock >= 0)
        close(store->folder_lock);
    json_decref(store->summary);
    g_free(store->path);
    g_free(store);
}
