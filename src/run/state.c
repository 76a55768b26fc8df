#include "run/state.h"

#include "run/snapshot.h"

#include <string.h>

typedef enum { STEP_ROUND, STEP_CANDIDATE, STEP_JUDGED, STEP_DIFFERENCE } Step;

RunState state_new(Strategy *strategy) {
    return (RunState){.strategy = strategy,
                      .waiting = g_array_new(FALSE, FALSE, sizeof(Admission)),
                      .ledger = ledger_new(),
                      .unsaved = serializer_to_write()};
}

void state_clear(RunState *state) {
    g_array_unref(state->waiting);
    formats_clear(&state->formats);
    ledger_free(state->ledger);
    serializer_clear(&state->unsaved);
}

static Step serializer_step(Serializer *serializer, Step step) {
    return (Step)serializer_number(serializer, step, STEP_DIFFERENCE);
}

static void drop_judged(RunState *state) {
    g_array_remove_range(state->waiting, 0, (guint)state->judged);
    state->judged = 0;
}

void state_admit_round(RunState *state, const Harvest *harvests, size_t tasks) {
    Strategy *strategy = state->strategy;
    drop_judged(state);
    serializer_step(&state->unsaved, STEP_ROUND);
    for (const Harvest *harvest = harvests; harvest < harvests + tasks; harvest++) {
        state->tally.generated += harvest->generated;
        for (size_t i = 0; i < harvest->candidates->len; i++) {
            void *candidate = harvest->candidates->data + i * strategy->candidate_size;
            if (strategy->admit(strategy, candidate, state->waiting)) {
                serializer_step(&state->unsaved, STEP_CANDIDATE);
                strategy->transcribe(&state->unsaved, candidate);
            }
        }
    }
}

static void count_format(RunState *state, bool is_difference) {
    const Admission *admission = &g_array_index(state->waiting, Admission, state->judged++);
    tally_format(&state->tally, &state->formats, admission->format, is_difference);
}

void state_count_batch(RunState *state, const Batch *batch) {
    tally_add(&state->tally, &batch->tally);
    ledger_merge(state->ledger, batch->ledger);
    state->tally.causes = state->ledger->causes->len;
    state->tally.blaming_causes = ledger_count_blaming(state->ledger);
    for (size_t i = 0; i < batch->count; i++) {
        serializer_step(&state->unsaved, batch->is_difference[i] ? STEP_DIFFERENCE : STEP_JUDGED);
        count_format(state, batch->is_difference[i]);
    }
}

void state_save(RunState *state, Store *store) {
    g_auto(Serializer) snapshot = serializer_to_write();
    snapshot_transcribe(&snapshot, &state->tally, state->ledger);
    store_add_checkpoint(store, snapshot.written, state->unsaved.written);
    g_string_truncate(state->unsaved.written, 0);
}

static void replay(RunState *state, Serializer *serializer) {
    Strategy *strategy = state->strategy;
    g_autofree void *candidate = g_malloc(strategy->candidate_size);
    while (serializer_has_more(serializer)) {
        Step step = serializer_step(serializer, STEP_ROUND);
        if (step == STEP_ROUND) {
            drop_judged(state);
            serializer->is_broken |= !strategy->plan(strategy);
        } else if (step == STEP_CANDIDATE) {
            strategy->transcribe(serializer, memset(candidate, 0, strategy->candidate_size));
            serializer->is_broken |= !strategy->admit(strategy, candidate, state->waiting);
        } else if (state_waiting(state)) {
            count_format(state, step == STEP_DIFFERENCE);
        } else {
            serializer->is_broken = true;
        }
    }
}

void state_restore(RunState *state, Store *store) {
    for (size_t i = 0; i < store_journal_size(store); i++) {
        g_autoptr(GBytes) entry = store_journal_entry(store, i);
        Serializer serializer = serializer_to_read(entry);
        replay(state, &serializer);
        if (serializer.is_broken)
            store_die_damaged(store, "its journal cannot be replayed");
    }
    g_autoptr(GBytes) snapshot = store_snapshot(store);
    Serializer serializer = serializer_to_read(snapshot);
    snapshot_transcribe(&serializer, &state->tally, state->ledger);
    if (serializer.is_broken)
        store_die_damaged(store, "its snapshot cannot be read");
}
