/* `run --baseline`: reading it before the run, and comparing afterwards. */
#pragma once

#include "cli/options.h"
#include "gate/known.h"

extern const Option baseline_options[];

typedef struct {
    Known *known; /* NULL without --baseline */
    int *partners;
    int previous;
} Gate;

Gate gate_from_options(const Setup *setup);

void gate_clear(Gate *gate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gate, gate_clear)

/* Compares the run in `folder`, stores the result there and prints it. Returns how many new causes
 * blame a decoder. */
size_t gate_judge_run(const Gate *gate, const Setup *setup, const char *folder);
