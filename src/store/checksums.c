#include "store/checksums.h"

#include <xxhash.h>

static const struct {
    const char *name;
    const char *query;
    const char *problem;
} tables[] = {
    [TABLE_RUN] = {"run", "SELECT summary FROM run", "its summary fails its checksum"},
    [TABLE_CAUSES] = {"causes", "SELECT record FROM causes ORDER BY rank",
                      "its causes fail their checksum"},
    [TABLE_COMPARISON] = {"comparison", "SELECT record FROM comparison",
                          "its comparison fails its checksum"},
};

/* Adds the rows to `objects` too, if that is given. */
static int64_t checksum_of(const Store *store, JsonTable table, json_t *objects) {
    uint64_t sum = 0;
    g_autoptr(sqlite3_stmt) statement = database_prepare(store, tables[table].query);
    while (database_step(store, statement)) {
        const void *row = sqlite3_column_blob(statement, 0);
        if (row)
            sum = XXH64(row, (size_t)sqlite3_column_bytes(statement, 0), sum);
        if (objects)
            json_array_append_new(objects, database_json(store, statement));
    }
    return (int64_t)sum;
}

void checksums_update(const Store *store, JsonTable table) {
    database_execute(store, "CREATE TABLE IF NOT EXISTS checksums (name TEXT PRIMARY KEY, "
                            "value INTEGER NOT NULL) WITHOUT ROWID");
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "REPLACE INTO checksums VALUES (?, ?)");
    sqlite3_bind_text(statement, 1, tables[table].name, -1, NULL);
    sqlite3_bind_int64(statement, 2, checksum_of(store, table, NULL));
    database_step(store, statement);
}

static bool is_stored_otherwise(const Store *store, JsonTable table, int64_t sum) {
    if (!database_integer(store, "SELECT count(*) FROM sqlite_master WHERE name = 'checksums'"))
        return false;
    g_autoptr(sqlite3_stmt) statement =
        database_prepare(store, "SELECT value FROM checksums WHERE name = ?");
    sqlite3_bind_text(statement, 1, tables[table].name, -1, NULL);
    return database_step(store, statement) && sqlite3_column_int64(statement, 0) != sum;
}

json_t *checksums_read_table(const Store *store, JsonTable table) {
    json_t *objects = json_array();
    /* A run that is still writing must not commit between the rows and their checksum. */
    database_execute(store, "SAVEPOINT reading");
    if (is_stored_otherwise(store, table, checksum_of(store, table, objects)))
        database_die_damaged(store, tables[table].problem);
    database_execute(store, "RELEASE reading");
    return objects;
}
