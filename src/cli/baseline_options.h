/* `run --baseline`: reading it before the run, and comparing afterwards. */
#pragma once

#include "cli/options.h"
#include "gate/known.h"

extern const Option baseline_options[];

typedef struct {
    Known *known; /* NULL without --baseline */
    int *partners;
    int previous;
    GArray *kept; /* these two are from gate_replay_kept() */
    bool *is_lost;
} Gate;

Gate gate_from_options(const Setup *setup);

/* For a command with a --baseline of its own. */
Gate gate_from_file(const Setup *setup, const char *path);

/* Reads a baseline that must be for this architecture and syntax. */
Known *baseline_for_mode(const char *path, const char *arch, const char *syntax);

void gate_clear(Gate *gate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gate, gate_clear)

/* Returns whether most kept instructions are lost, so that a whole run would add nothing. */
bool gate_replay_kept(Gate *gate, const Setup *setup);

/* Compares the run in `folder`, stores the result there and prints it. Returns how many new causes
 * blame a decoder, plus how many instructions are lost. */
size_t gate_judge_run(const Gate *gate, const Setup *setup, const char *folder);
