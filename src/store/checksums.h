/* SQLite does not notice a changed byte in a row, so each table of JSON has a checksum. */
#pragma once

#include "store/database.h"

/* A table of JSON objects. */
typedef enum { TABLE_RUN, TABLE_CAUSES, TABLE_COMPARISON } JsonTable;

/* For the end of each change to the table, in the same transaction. */
void checksums_update(const Store *store, JsonTable table);

/* A new array of the table's objects. Dies if they fail their checksum, which the runs of earlier
 * releases lack. */
json_t *checksums_read_table(const Store *store, JsonTable table);
