/* A run's SQLite file. All SQL lives here. Trouble with the file ends the program, and whatever was
 * committed stays readable. */
#pragma once

#include "base/place.h"
#include "verdict/record.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct Store Store;

/* Makes the folder if need be. Refuses one that already holds a run. */
Store *store_create(const char *folder, const json_t *summary);

/* For reading. Refuses a damaged run, and one from a newer Teasel. */
Store *store_open(const char *folder);

void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* `records` is a compressed pack. It is kept only if a commit follows. */
void store_add_batch(Store *store, GBytes *records, size_t count);

/* Notes where an input lies, unless that is unknown. It is kept only if a commit follows. */
void store_add_place(Store *store, const Bytes *input, const Place *place);

/* Unknown for an input that came from no program. Its symbol lasts until the next call. */
Place store_place_of(Store *store, const Bytes *input);

/* Replaces the cause records with an array's, which is in the order of rank. */
void store_set_causes(Store *store, const json_t *causes);

/* A new array of them. */
json_t *store_causes(Store *store);

/* How far a run had come at one time. */
typedef struct {
    double seconds;
    uint64_t inputs;
    uint64_t formats;
    uint64_t blaming_causes;
} Moment;

void store_add_moment(Store *store, const Moment *moment);

/* Its Moments, from the first. */
GArray *store_history(Store *store);

/* Makes the batches added so far durable, together with the summary that counts them. */
void store_commit(Store *store, const json_t *summary);

/* The summary as it was when the run was opened. The store owns it. */
json_t *store_summary(const Store *store);

/* Visits the records that the summary counts, in the order in which they were judged. */
typedef void RecordVisitor(const Record *record, void *context);
void store_visit_records(Store *store, RecordVisitor *visit, void *context);
