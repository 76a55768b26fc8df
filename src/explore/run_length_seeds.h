/* Instructions that no mutation reaches and no random word hits, since nearly all their bits are
 * fixed. Such a word has an opcode at one end or both, and long runs of zeros and ones between. */
#pragma once

#include "explore/strategy.h"

/* 0 where prefixes make instructions a matter of whole bytes, or a corpus gives the seeds. */
size_t run_length_task_count(const Exploration *exploration);

/* Random words of that shape, as Bytes. */
GArray *run_length_seeds_for_task(const Exploration *exploration, size_t task);
