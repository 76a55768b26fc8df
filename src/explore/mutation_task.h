/* The inputs that the full strategy derives from its parents, and which of them are worth judging.
 */
#pragma once

#include "base/hash_set.h"
#include "explore/novelty.h"
#include "explore/strategy.h"

typedef struct {
    Bytes input;
    uint8_t reference; /* the decoder to which its outline was new; it labels the bits */
    bool is_first;     /* with its mnemonic and operand count */
} Parent;

typedef struct {
    Admission admission;
    uint64_t key;                    /* it is judged if this is new */
    uint64_t outlines[MAX_DECODERS]; /* it becomes a parent if one of these is new; 0 for none */
    DecoderSet outlined;             /* the decoders that have one */
    uint64_t family;                 /* of its mnemonic and operand count */
    Parent parent;
    size_t origin; /* the index of its input in the batch that was decoded */
} Child;

typedef struct {
    const Exploration *exploration;
    const HashSet *seen;
    WorkerSet *workers;
    Harvest harvest; /* of Child */
    HashSet met;     /* in this task */
} MutationTask;

MutationTask mutation_task_begin(const Exploration *exploration, const HashSet *seen,
                                 WorkerSet *workers);

/* Gives inputs to every decoder, and keeps those whose joint format is new. */
void mutation_task_try(MutationTask *mutation, GArray *inputs);

/* Labels each parent, mutates its structure and probes its fields. */
void mutation_task_mutate(MutationTask *mutation, const Parent *parents, size_t count);

/* Puts each prefix in front of each parent; with `in_runs`, pairs and longer runs too. */
void mutation_task_prefix(MutationTask *mutation, const Parent *parents, size_t count,
                          bool in_runs);

Harvest mutation_task_end(MutationTask *mutation);
