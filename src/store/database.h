/* What the files of the store share: its connection, and checked calls of SQLite. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <sqlite3.h>
#include <stdbool.h>

typedef struct Store {
    char *path;
    sqlite3 *database;
    bool writes;
    int folder_lock; /* a descriptor; negative for a reader */
    int format_version;
    json_t *summary;
    int64_t last_batch;
    bool has_places;
    sqlite3_stmt *add_place; /* these two are used for every input, so they are kept */
    sqlite3_stmt *find_place;
    char *found_symbol;
} Store;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* It takes `path` over. */
Store *database_connect(char *path, bool writes);

/* Opens the file of a store that has no connection. */
void database_open(Store *store);

_Noreturn void database_die_damaged(const Store *store, const char *problem);

void database_execute(const Store *store, const char *sql);
sqlite3_stmt *database_prepare(const Store *store, const char *sql);

/* Returns whether there is a row. */
bool database_step(const Store *store, sqlite3_stmt *statement);

/* 0 if there is no row. */
int64_t database_integer(const Store *store, const char *sql);

/* The object in the row's first column. */
json_t *database_json(const Store *store, sqlite3_stmt *statement);
