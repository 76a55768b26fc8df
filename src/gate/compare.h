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
    int previous;        /* the earlier build, if it was a witness in today's run; or -1 */
} Comparison;

/* Returns an object with "pairs", "new", "fixed" and "unchanged". Its "unmet_lines" are the
 * baseline lines of the causes that are there today, although today's run did not meet them. */
json_t *compare_causes(const Comparison *comparison);

/* How many of a list of its causes blame a decoder. */
size_t count_blaming(const json_t *causes);
bool cause_blames(const json_t *cause);
