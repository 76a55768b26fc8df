/* --shard I/N: the numbered inputs that one of N independent runs takes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_SHARDS = 1 << 16 };

/* A zeroed Shard is a run that is not split. */
typedef struct {
    uint64_t index;
    uint64_t count;
} Shard;

bool shard_parse(const char *text, Shard *shard, GError **error);

/* The numbers are cut into periods, and a shard takes the same stretch of each. */
typedef struct {
    uint64_t period;
    uint64_t first;
    uint64_t width;
    uint64_t size; /* how many numbers it takes in all */
} Share;

/* The shard's share of the numbers below `end`. */
Share shard_share(Shard shard, uint64_t period, uint64_t end);

/* Its numbers, in rising order, for each `position` below its size. */
static inline uint64_t share_number(const Share *share, uint64_t position) {
    return position / share->width * share->period + share->first + position % share->width;
}
