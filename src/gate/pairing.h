/* Which of today's decoders continues each earlier one. */
#pragma once

#include "gate/known.h"

enum { UNPAIRED = -1 };

/* Returns, for each known decoder, the index of one of the roster's `under_test`, or UNPAIRED.
 * `wishes` holds the user's OLD=NEW, and may be NULL. The rest pair by name, and then by adapter
 * where that leaves no choice. */
int *pair_decoders(const Known *known, const Roster *roster, DecoderSet under_test,
                   const GPtrArray *wishes);

/* The same for the decoders of a file. Tells of those with no partner, and dies if none has one. */
int *pair_with_file(const Known *known, const Setup *setup, const char *path);

/* An entry of a result's "pairs". */
json_t *pair_of_decoders_json(const KnownDecoder *old, const Decoder *today);
