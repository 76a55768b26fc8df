/* What a run or a recheck has seen of one decoder's crashes and hangs. Its threads share it. */
#pragma once

#include "base/input.h"
#include "decode/answer.h"

typedef struct Health Health;

Health *health_new(const char *decoder);
void health_free(Health *health);

/* A batch is about to be asked, and some of it has been answered. Every function from here on takes
 * NULL for a decoder that is not watched. */
void health_note_offer(Health *health, size_t count);
void health_note_answers(Health *health, size_t count);

/* The input fails by itself. The first is reported at once. */
void health_note_failure(Health *health, const Input *input, const Answer *answer);

/* A crash that did not come again in a fresh process. `words` says how it ended. */
void health_note_unrepeatable(Health *health, const char *words);

/* From now on nothing is noted, so the decoder stays broken or sound. */
void health_close(Health *health);

/* Whether it fails on so large a share of inputs that it is asked no more. */
bool health_is_broken(const Health *health);

/* Gives the answer without asking: a hang that is known, and anything for a broken decoder. */
bool health_knows_answer(Health *health, const Input *input, Answer *answer);

/* Appends the first few Inputs on which it failed. */
void health_append_witnesses(Health *health, GArray *inputs);

/* How many crashes did not come again. Sets `words` to those of the first. */
uint64_t health_unrepeatable(Health *health, const char **words);
