/* Where the user's inputs lie, and what they follow. Bad values end the program. */
#pragma once

#include "cli/options.h"
#include "evidence/setup.h"
#include "input/corpus.h"

/* --address, and --after. */
extern const Option address_options[];
extern const Option context_options[];

/* As it was typed, or NULL. */
const char *given_address(void);

/* An empty corpus, which keeps its inputs' own addresses if that was asked for. */
Corpus *placement_corpus_new(void);

/* Places the inputs of such a corpus, and names the decoders that cannot be told of that. `source`
 * says where the inputs came from. */
void placement_apply(const Setup *setup, Corpus *corpus, const char *source);
