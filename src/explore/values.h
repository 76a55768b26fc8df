/* Whether decoders react alike to a change of values, seen without reassembly. */
#pragma once

#include "decode/worker_set.h"
#include "isa/isa.h"

/* The sum of a hash of each number and register in an answer, and of its length. Between two
 * answers of one decoder, whatever stayed the same cancels out, and with it the decoder's dialect.
 */
uint64_t value_sum(const Isa *isa, const Answer *answer);

/* How the decoders fall into groups by their change from one input to another; 0 if all that
 * decode the first change alike. `sums` has each decoder's for the first input. */
uint64_t value_split(const Isa *isa, size_t decoders, const AnswerTable *table, size_t index,
                     const uint64_t *sums);
