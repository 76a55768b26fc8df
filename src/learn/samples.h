/* What a spelling is learnt from: inputs on which the references are right, each with the answer of
 * the decoder under test, and with the texts that would be right in its place. */
#pragma once

#include "base/hash_set.h"
#include "evidence/judge.h"
#include "learn/tokens.h"

enum { MOST_READERS = 4, MOST_TARGETS = 3 * MOST_READERS };

typedef enum { SAMPLE_FAILS, SAMPLE_MEANS_OTHER, SAMPLE_AGREES } SampleState;

typedef struct {
    const char *text;
    TokenId *ids;
    size_t count;
} Target;

typedef struct {
    Input input;
    unsigned length;
    const char *own_text;
    const char *stem; /* the references'; equal ones are one pointer */
    struct {
        size_t decoder;
        const char *text;
        const char *normal;
        Bytes reassembled;
    } readers[MOST_READERS];
    size_t reader_count;
    Target targets[MOST_TARGETS];
    size_t target_count;
    /* With all that has been learnt so far: */
    char *text;
    unsigned distance; /* from the nearest target */
    SampleState state;
    bool is_stale;    /* the state is that of an earlier text */
    bool is_spent;    /* all that this text suggests has been tried */
    bool is_given_up; /* the user has refused the entry that it needs */
} Sample;

typedef struct {
    Judge *judge;
    const Isa *isa;
    size_t decoder;
    GArray *all; /* of Sample, in no order of meaning, so that the first few stand for all */
    /* Its texts for inputs that every reference rejects, and how many such inputs there were. */
    GPtrArray *of_invalid;
    size_t invalid_inputs;
    HashSet vocabulary; /* the references' tokens */
    HashSet own_words;  /* the decoder's */
    GStringChunk *texts;
} Samples;

static inline Sample *sample_at(const Samples *samples, size_t index) {
    return &g_array_index(samples->all, Sample, index);
}

static inline Site sample_site(const Sample *sample) {
    return (Site){sample->length, sample->input.address, &sample->input.bytes};
}

/* `inputs` holds Input. The samples have no text and no target yet. */
Samples samples_new(Judge *judge, size_t decoder, const GArray *inputs);

void samples_clear(Samples *samples);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Samples, samples_clear)

/* Those whose text has proved to say "invalid". */
void samples_drop_rejected(Samples *samples);

/* Finds the targets anew, for a decoder that counts a branch's from this origin. */
void samples_aim(Samples *samples, const Origin *origin);

/* Whether the references use this token, there or in the operands. */
bool samples_know(const Samples *samples, TokenId id, bool is_in_mnemonic);

/* The same for a token of a text. A name that follows a bracket or another name must be used so, as
 * the qword of `[qword 8]` is not. */
bool samples_know_there(const Samples *samples, const Tokens *tokens, size_t index);

/* The number of a target such as .+8. Returns where that lies, or an empty span. */
Span relative_target(const char *normal, int64_t *offset);

unsigned sample_distance(const Sample *sample, const char *text, const Target **nearest);

void sample_set_text(Sample *sample, const char *text);

/* With another text, to be judged. It shares all else. */
Sample *sample_copy(const Sample *sample, const char *text);
void sample_free_copy(void *copy);

/* Brings the states of these Samples up to date. */
void samples_judge(const Samples *samples, const GPtrArray *chosen);

/* The same for the first so many that are stale. Returns how many of all agree. */
size_t samples_refresh(const Samples *samples, size_t most);
