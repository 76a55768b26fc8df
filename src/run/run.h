/* Drives a run: explore a round, judge what earlier rounds admitted, store, and again. */
#pragma once

#include "explore/strategy.h"
#include "input/corpus.h"
#include "run/findings.h"
#include "store/store.h"

typedef struct {
    const Setup *setup;
    Strategy *strategy;
    const Corpus *corpus; /* or NULL */
    DecoderSet slow;      /* they are left out of exploring */
    Untold untold;
    bool is_shard;
    void (*at_start)(const Setup *setup); /* once a new run is stored; may be NULL */
    bool resumes; /* it goes on with the run in the folder, if there is one */
    size_t jobs;
    double seconds; /* how long it may take; 0 for no limit */
    const char *folder;
    json_t *summary; /* with the run's options; the run adds the rest */
} RunPlan;

/* Returns when the strategy ends or a stop comes due. Either way the stored run is whole. */
void run_execute(const RunPlan *plan);
