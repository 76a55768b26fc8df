/* The one search that gives findings their keys. Every step asks "where does the fault stay?" of
 * some neighbours, and takes all findings at once, since each batch starts the assemblers. */
#pragma once

#include "cause/key.h"
#include "cause/outcome.h"

/* A narrow cause has fewer stems than this. */
enum { WIDE_STEMS = 3 };

/* A blamed answer while it is diagnosed. */
typedef struct {
    size_t decoder;
    Input input;
    const Outcome *outcomes; /* of `input`, one for each decoder */
    size_t reference;        /* the decoder whose answers guide the search */
    CauseKey key;
    bool is_settled;               /* its key is whole */
    bool has_rested;               /* no shorter input has its fault */
    bool is_simplest;              /* nor has a plainer one */
    bool varies;                   /* other values of its wrong term are wrong too */
    const char *stems[WIDE_STEMS]; /* that are known to have the fault */
    Input second;                  /* an input that has the second of them */
} Finding;

static inline const Outcome *own_outcome(const Finding *finding) {
    return &finding->outcomes[finding->decoder];
}

/* Makes the finding one of another input, cut to the bytes that the decoders took. */
void finding_move(Finding *finding, const Input *input, const Outcome *outcomes);

/* Gives it a trigger that says it all, with no symptom and no scope. */
void finding_settle(Finding *finding, TriggerKind trigger, const char *name);

/* The answers to a finding's input, which comes first, and to its neighbours. */
typedef struct {
    const Input *inputs;
    const Answer *reference;
    const Answer *rival;
    size_t count;
} Answered;

typedef enum {
    KEEP_ALL,
    KEEP_SAME_MNEMONIC,
    KEEP_OTHER_STEMS, /* a few of each mnemonic */
} Keep;

typedef struct Step Step;
struct Step {
    /* Appends a finding's neighbours; none if the step is not for it. */
    void (*neighbours)(const Step *step, const Isa *isa, const Finding *finding, GArray *inputs);
    Move move;
    /* Unless `read` is NULL, they are decoded: by the reference, and those kept by the rival too.
     * Then only the probes that it appends are judged, which costs a hundred times as much. */
    Keep keep;
    void (*read)(const Step *step, Diagnoser *diagnoser, Finding *finding, const Answered *answered,
                 GArray *probes);
    /* The probes' outcomes are known by now. */
    void (*conclude)(const Step *step, Diagnoser *diagnoser, Finding *finding, const Input *probes,
                     size_t count);
};

/* `findings` holds pointers. Those that are settled take no part. */
void search_step(Diagnoser *diagnoser, const Step *step, const GPtrArray *findings);

/* Appends the neighbours by one move, padded, at the finding's address and in its context. */
void append_moved(const Isa *isa, const Finding *finding, Move move, GArray *inputs);

enum { FARTHEST_ANSWER = 3 };

/* From 0, for the same length and the same shape of operands, to FARTHEST_ANSWER. */
unsigned answer_distance(const Isa *isa, const Answer *one, const Answer *other);

/* How the rival's text differs from the reference's, for one of the inputs. */
void answers_compare(Diagnoser *diagnoser, const Finding *finding, const Answered *answered,
                     size_t index, Difference *difference);
