/* A strategy chooses the inputs that a run judges.
 *
 * It works in rounds of tasks. The tasks of a round run at once and only read the strategy; their
 * harvests are then admitted one by one, in order. Neither rounds nor tasks depend on the number
 * of jobs, so the result does not either. Only plan() and admit() change the strategy, so a run
 * resumes by repeating those calls, without the work. */
#pragma once

#include "base/serializer.h"
#include "decode/worker_set.h"
#include "explore/focus.h"
#include "explore/mask.h"
#include "explore/shard.h"
#include "text/dialect.h"

enum { TASKS_IN_A_ROUND = 128 };

typedef struct {
    const Isa *isa;
    const Roster *roster;
    size_t decoders;
    size_t guide; /* a fast decoder, and by preference one that is not under test */
    uint64_t seed;
    Mask mask;
    const GArray *corpus; /* distinct Inputs that the mask allows, or NULL */
    uint64_t max_inputs;  /* UINT64_MAX for no limit */
    Shard shard;
    Dialect *const *dialects; /* one for each decoder */
    bool takes_address;       /* some decoder under test does */
    bool takes_context;
    /* These are for the full strategy: */
    const Focus *focus; /* NULL for all instructions */
    bool surveys;       /* it only looks for mnemonics and their forms */
} Exploration;

typedef struct {
    GArray *candidates; /* of a type that only the strategy knows */
    uint64_t generated;
} Harvest;

/* An input to be judged. */
typedef struct {
    Input input;
    uint64_t format;
    /* Only from a strategy that can be split: */
    uint64_t number; /* its place in the order of a run that is not split */
    uint64_t key;    /* of the inputs with one key, only the first is judged */
} Admission;

typedef enum { ENDED_BY_ITSELF, ENDED_AT_LIMIT } StrategyEnd;

typedef struct Strategy Strategy;
struct Strategy {
    /* Starts a round and returns its number of tasks; 0 when there is no more to do. */
    size_t (*plan)(Strategy *strategy);
    Harvest (*work)(const Strategy *strategy, WorkerSet *workers, size_t task);
    /* Appends an Admission if the candidate is still new. Returns false if it changed nothing. */
    bool (*admit)(Strategy *strategy, void *candidate, GArray *admissions);
    /* Passes what admit() needs of a candidate through a serializer. */
    void (*transcribe)(Serializer *serializer, void *candidate);
    size_t candidate_size;
    void (*free)(Strategy *strategy);
    uint64_t total;  /* how many inputs it will generate; 0 if that is not known */
    StrategyEnd end; /* set by the last plan() */
};

/* Does one task without the decoders of `left_out`. */
static inline Harvest strategy_work(const Strategy *strategy, WorkerSet *workers,
                                    DecoderSet left_out, size_t task) {
    workers->left_out = left_out;
    Harvest harvest = strategy->work(strategy, workers, task);
    workers->left_out = 0;
    return harvest;
}

Strategy *corpus_strategy_new(const Exploration *exploration, GError **error);
Strategy *full_strategy_new(const Exploration *exploration, GError **error);
Strategy *paper_strategy_new(const Exploration *exploration, GError **error);
Strategy *random_strategy_new(const Exploration *exploration, GError **error);
Strategy *sweep_strategy_new(const Exploration *exploration, GError **error);
