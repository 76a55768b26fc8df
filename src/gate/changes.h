/* The stored answers that a decoder no longer gives. */
#pragma once

#include "decode/worker_set.h"
#include "gate/answers.h"

typedef struct {
    StoredAnswer before;
    size_t place; /* in the list; for a rejected neighbour, that of the answer which it is beside */
    uint64_t flip; /* its bit among that answer's; 0 for the answer itself */
} Change;

/* Asks only `decoder`. Adds to `replayed` how many inputs it answered. */
GArray *find_changes(const Isa *isa, WorkerSet *workers, size_t decoder, const GArray *list,
                     bool with_details, uint64_t *replayed);

typedef enum {
    CHANGE_WORSE,
    CHANGE_FIXED,
    CHANGE_RESPELT,
    CHANGE_ADDED,
    CHANGE_OTHERWISE, /* it was not right, and still is not */
    CHANGE_KINDS,
} ChangeKind;

ChangeKind change_kind(const StoredAnswer *before, const StoredAnswer *after);
