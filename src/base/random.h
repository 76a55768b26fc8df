/* Random numbers as a hash of a key and a counter. A stream is cheap to start, so each input has
 * its own, and no result depends on the order in which inputs are handled. */
#pragma once

#include "base/bytes.h"
#include "base/hash.h"

typedef struct {
    uint64_t key;
    uint64_t counter;
} Random;

static inline uint64_t random_next(Random *random) {
    return hash_pair(random->key, random->counter++);
}

/* Lengthens `bytes` to `size` with random bytes. */
static inline void random_pad(Random *random, Bytes *bytes, size_t size) {
    while (bytes->size < size) {
        uint64_t bits = random_next(random);
        for (int i = 0; i < 8 && bytes->size < size; i++, bits >>= 8)
            bytes->at[bytes->size++] = (uint8_t)bits;
    }
}
