/* One thread's means of finding what instructions do. It runs each from several states. What
 * changes is written, and what changes the result when it is changed is read. */
#pragma once

#include "execute/effects.h"
#include "execute/platform.h"

typedef struct Executor Executor;

/* Starts no process yet. */
Executor *executor_new(const Platform *platform);
void executor_free(Executor *executor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Executor, executor_free)

/* Whether the sandbox works here. */
bool executor_check(Executor *executor, GError **error);

/* Only whether the processor knows the instruction. */
Execution executor_try(Executor *executor, const Bytes *instruction);

/* These only save steps. */
typedef struct {
    UnitSet likely; /* reads that are tried singly; the rest are tried together */
    UnitSet agreed; /* reads that need no proof */
    bool wants_size;
    bool is_settled; /* several decoders agree on all, so a few states will do */
} Hints;

void executor_observe(Executor *executor, const Bytes *instruction, const Hints *hints,
                      Effects *effects);
