/* A run's SQLite file. All SQL lives here. Trouble with the file ends the program, and whatever was
 * committed stays readable. */
#pragma once

#include "base/place.h"
#include "evidence/record.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct Store Store;

#define STORE_FILE_NAME "run.sqlite"

/* Format 1 has no addresses, no contexts and no rulings by aspect. */
#define STORE_FORMAT_VERSION 2

/* For writing. It makes the folder if need be, and keeps other writers out of it. A run that is
 * there already is opened if `resumes`, and refused if not. A new store has no summary. */
Store *store_take(const char *folder, bool resumes);

/* Takes a new store, and commits its first summary. */
Store *store_create(const char *folder, const json_t *summary);

/* For reading. Refuses a damaged run, and one from a newer Teasel. */
Store *store_open(const char *folder);

int store_format_version(const Store *store);

_Noreturn void store_die_damaged(const Store *store, const char *problem);

/* Closes a reader's file, and opens it again. In between, only what was read on opening is known.
 */
void store_disconnect(Store *store);
void store_reconnect(Store *store);

void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* A new copy of a run's summary; NULL if the folder holds no run that can be read. */
json_t *store_peek_summary(const char *folder);

/* `records` is a compressed pack, and so is `merge_data`, which only a shard has. They are kept
 * only if a commit follows. */
void store_add_batch(Store *store, GBytes *records, GBytes *merge_data, size_t count);

/* The batches count from 0. Their lines are expanded into a new string. */
size_t store_batch_count(const Store *store);
char *store_records(const Store *store, size_t batch);
char *store_merge_data(const Store *store, size_t batch);

/* Notes where an input lies, unless that is unknown. It is kept only if a commit follows. */
void store_add_place(Store *store, const Input *input, const Place *place);

bool store_has_places(const Store *store);

/* Unknown for an input that came from no program. Its symbol lasts until the next call. */
Place store_place_of(Store *store, const Input *input);

/* Replaces the cause records with an array's, which is in the order of rank. */
void store_set_causes(Store *store, const json_t *causes);

/* A new array of them. */
json_t *store_causes(Store *store);

/* How the run compared with its --baseline. This alone may be written to a run that was opened.
 * It is kept only if a commit follows. */
void store_set_comparison(Store *store, const json_t *comparison);

/* A new copy of that; NULL for a run without a baseline. */
json_t *store_comparison(Store *store);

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

/* What a run needs to resume: its latest snapshot, and every entry of its journal. They are kept
 * only if a commit follows. A run that has ended has neither. */
void store_add_checkpoint(Store *store, const GString *snapshot, const GString *journal_entry);
void store_drop_checkpoints(Store *store);
size_t store_journal_size(const Store *store);
GBytes *store_journal_entry(const Store *store, size_t index);
GBytes *store_snapshot(const Store *store);

/* Makes the batches added so far durable, together with the summary that counts them. */
void store_commit(Store *store, const json_t *summary);

/* The summary as it was when the run was opened. The store owns it. */
json_t *store_summary(const Store *store);

/* Visits the records that the summary counts, in the order in which they were judged. */
typedef void RecordVisitor(const Record *record, void *context);
void store_visit_records(Store *store, RecordVisitor *visit, void *context);
