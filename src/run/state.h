/* All that a run knows between its steps, and how that outlives a kill.
 *
 * The large parts, which only grow, are stored as a journal of the steps. The small parts are
 * stored whole at each save, as a snapshot. Only the build that wrote them reads them. */
#pragma once

#include "run/batch.h"

typedef struct {
    Strategy *strategy;
    GArray *waiting; /* of Admission, in order; the first `judged` are done with */
    size_t judged;
    Formats formats;
    Tally tally;
    Ledger *ledger;
    Serializer unsaved; /* the journal since the last save */
} RunState;

RunState state_new(Strategy *strategy);
void state_clear(RunState *state);

static inline size_t state_waiting(const RunState *state) {
    return state->waiting->len - state->judged;
}

/* Takes all the harvests of the round that was planned last. It moves the waiting admissions. */
void state_admit_round(RunState *state, const Harvest *harvests, size_t tasks);

/* Takes the results of the first waiting admissions. */
void state_count_batch(RunState *state, const Batch *batch);

/* It is kept only if a commit follows. */
void state_save(RunState *state, Store *store);

/* Brings a new state to where it was at the store's last commit. */
void state_restore(RunState *state, Store *store);
