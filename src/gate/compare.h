/* Sorts causes into the new, the fixed and the unchanged. docs/ci.md has the rules, and the JSON
 * that results. */
#pragma once

#include "gate/known.h"

typedef struct {
    const Setup *setup; /* today's */
    const Known *known;
    const int *partners; /* from pair_decoders() */
    Store *run;          /* today's */
    DecoderSet compared; /* today's decoders whose causes can be new */
    int previous;        /* the earlier build, if it was a reference in today's run; or -1 */
    json_t *new_ids;     /* if another release made the run, from its ids to today's; or NULL */
    const GArray *kept;  /* from kept_today(), or NULL */
    const bool *is_lost;
} Comparison;

/* Returns an object with "pairs", "new", "fixed", "unchanged" and "lost". Its "carried" is for
 * baseline_write(), and its "standings" for standings_of_run(). */
json_t *compare_causes(const Comparison *comparison);
