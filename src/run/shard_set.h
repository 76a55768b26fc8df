/* The shards of one split run. */
#pragma once

#include "store/store.h"

typedef struct {
    size_t count;
    char **folders; /* both in the order of the shards' numbers */
    Store **stores; /* read a store's file only through shard_set_visit() */
    Store *visited;
} ShardSet;

/* `folders` ends with NULL. Each is a shard, or a folder of shards. Dies, naming the shard, if one
 * is missing, repeated, unfinished or of another run. */
ShardSet shard_set_open(char *const *folders);

/* A shard's store, which can be read until the next visit. There may be more shards than a process
 * can have open. */
Store *shard_set_visit(ShardSet *set, size_t index);

void shard_set_clear(ShardSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShardSet, shard_set_clear)
