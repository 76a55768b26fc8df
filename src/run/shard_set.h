/* The shards of one split run. */
#pragma once

#include "store/store.h"

typedef struct {
    size_t count;
    const char **folders; /* both in the order of the shards' numbers */
    Store **stores;
} ShardSet;

/* `folders` ends with NULL. Dies, naming the shard, if one is missing, repeated, unfinished or of
 * another run. */
ShardSet shard_set_open(char *const *folders);

void shard_set_clear(ShardSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShardSet, shard_set_clear)
