#include "store/database.h"

#include "base/error.h"
#include "store/locks.h"

enum { BUSY_MILLISECONDS = 60000 };

_Noreturn void database_die_damaged(const Store *store, const char *problem) {
    die("%s is damaged, or is not a Teasel run: %s", store->path, problem);
}

/* Unlike a true lock, such a folder outlives a process that is killed. */
static void tell_of_lock_folder(const Store *store) {
    g_autofree char *folder = locks_held_folder(store->path);
    if (folder)
        note("the file system of %s has no locks, so the folder %s stands for one. If no teasel is "
             "using this run, remove that folder.",
             store->path, folder);
}

static int checked(const Store *store, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return status;
    const char *problem = sqlite3_errmsg(store->database);
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
        database_die_damaged(store, problem);
    if (status == SQLITE_BUSY)
        tell_of_lock_folder(store);
    int cause = status == SQLITE_IOERR ? sqlite3_system_errno(store->database) : 0;
    problem = cause ? g_strerror(cause) : problem;
    if (store->writes)
        die("cannot write %s: %s. What was stored before stays readable, and `teasel run --resume` "
            "goes on from there.",
            store->path, problem);
    die("cannot read %s: %s", store->path, problem);
}

void database_execute(const Store *store, const char *sql) {
    checked(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
}

sqlite3_stmt *database_prepare(const Store *store, const char *sql) {
    sqlite3_stmt *statement = NULL;
    checked(store, sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL));
    return statement;
}

bool database_step(const Store *store, sqlite3_stmt *statement) {
    return checked(store, sqlite3_step(statement)) == SQLITE_ROW;
}

int64_t database_integer(const Store *store, const char *sql) {
    g_autoptr(sqlite3_stmt) statement = database_prepare(store, sql);
    return database_step(store, statement) ? sqlite3_column_int64(statement, 0) : 0;
}

/* A reader asks for write access too, where it may have it, so that SQLite can roll back what a
 * killed run left half written. */
void database_open(Store *store) {
    g_autofree char *absolute = g_canonicalize_filename(store->path, NULL);
    const char *vfs = locks_vfs_for(absolute);
    if (vfs)
        tell_of_lock_folder(store);
    checked(store, sqlite3_open_v2(absolute, &store->database, SQLITE_OPEN_READWRITE, vfs));
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
}

Store *database_connect(char *path, bool writes) {
    Store *store = g_new(Store, 1);
    *store = (Store){.writes = writes, .folder_lock = -1};
    store->path = path;
    database_open(store);
    return store;
}

json_t *database_json(const Store *store, sqlite3_stmt *statement) {
    json_t *value = json_loadb(sqlite3_column_blob(statement, 0),
                               (size_t)sqlite3_column_bytes(statement, 0), 0, NULL);
    if (!json_is_object(value))
        database_die_damaged(store, "it holds broken JSON");
    return value;
}
