/* Hashes that are the same on every machine. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <xxhash.h>

static inline uint64_t hash_pair(uint64_t a, uint64_t b) {
    const uint64_t pair[] = {GUINT64_TO_LE(a), GUINT64_TO_LE(b)};
    return XXH3_64bits(pair, sizeof pair);
}
