/* Admitted inputs that are judged together, and all that a run keeps of them. */
#pragma once

#include "cause/ledger.h"
#include "explore/strategy.h"
#include "run/findings.h"
#include "run/tally.h"

typedef struct {
    const Admission *admissions;
    size_t count;
    /* The results: */
    GBytes *records;
    GBytes *merge_data; /* NULL unless the run is a shard */
    Tally tally;
    bool *is_difference;
    Ledger *ledger;
    double seconds;
} Batch;

void batch_judge(Batch *batch, Diagnoser *diagnoser, Untold untold, bool is_shard);

/* Frees the results. */
void batch_clear(Batch *batch);
