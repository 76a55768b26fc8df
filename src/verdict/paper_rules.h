/* The paper's three error rules (section IV-B3), with one assembler. They are kept beside the
 * verdicts so that a run's figures compare with the paper's, and for `export --format fleece`. */
#pragma once

#include "verdict/evidence.h"

#define PAPER_RETURNED_INVALID "returned_invalid"
#define PAPER_OTHER_BYTES "diff_reasm"
#define PAPER_OTHER_LENGTH "diff_length"
#define PAPER_NO_ANSWER "no_answer"

/* For each decoder: NULL, one of the names above, or the assembler's error. */
void paper_rules_apply(const Evidence *evidence, size_t decoders, const char **reports);
