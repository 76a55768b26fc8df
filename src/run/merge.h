/* Joins shards into the run that one machine would have made. It needs no decoder. */
#pragma once

#include "run/shard_set.h"

/* Writes the run into `folder`. Returns how many causes that blame a decoder it leaves behind in
 * the shards, because only repeats of a format show them. */
size_t merge_shards(ShardSet *shards, const char *folder);
