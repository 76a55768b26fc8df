/* The inputs that the full strategy derives from its parents, and which of them are worth judging.
 */
#pragma once

#include "base/hash_set.h"
#include "explore/free_field.h"
#include "explore/novelty.h"
#include "explore/strategy.h"
#include "explore/traits.h"

typedef struct {
    Bytes input;
    uint8_t reference; /* the decoder to which its outline was new; it labels the bits */
    bool is_first;     /* with its mnemonic and operand count */
    bool is_leading;   /* the same, among the forms with an address or among those without */
} Parent;

typedef struct {
    Admission admission;
    uint64_t key;                    /* it is judged if this is new */
    bool needs_trait;                /* and, with this, only if a trait or an outline is too */
    Traits traits;                   /* those that may be new */
    uint64_t outlines[MAX_DECODERS]; /* it becomes a parent if one of these is new; 0 for none */
    DecoderSet outlined;             /* the decoders that have one */
    DecoderSet readers;
    uint64_t family; /* of its mnemonic and operand count */
    uint64_t anchor; /* of the outlines that are known; 0 if none is */
    bool has_address;
    Parent parent;
    size_t origin; /* the index of its input in the batch that was decoded */
} Child;

typedef struct {
    const Exploration *exploration;
    const HashSet *seen;
    const FreeField *free_field;
    WorkerSet *workers;
    Harvest harvest; /* of Child */
    HashSet met;     /* in this task */
} MutationTask;

MutationTask mutation_task_begin(const Exploration *exploration, const HashSet *seen,
                                 const FreeField *free_field, WorkerSet *workers);

/* Gives inputs to every decoder, and keeps those whose joint format is new. Those that the
 * user gave need no new trait. */
void mutation_task_try(MutationTask *mutation, GArray *inputs, bool are_given);

/* Labels each parent, mutates its structure and probes its fields. */
void mutation_task_mutate(MutationTask *mutation, const Parent *parents, size_t count);

/* Puts prefixes in front of each parent, and pairs and longer runs in front of a leading one. */
void mutation_task_prefix(MutationTask *mutation, const Parent *parents, size_t count);

Harvest mutation_task_end(MutationTask *mutation);
