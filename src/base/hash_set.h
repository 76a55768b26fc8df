/* A set of 64-bit hashes. A run holds tens of millions and looks each mutant up, where
 * GHashTable would cost half as much memory again and two cache misses for one.
 * A zeroed HashSet is empty. Threads may read it together while none adds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *slots;
    size_t capacity;
    size_t count;
} HashSet;

bool hash_set_has(const HashSet *set, uint64_t hash);

/* Returns whether the hash is new. */
bool hash_set_add(HashSet *set, uint64_t hash);

/* Frees the memory and leaves the set empty. */
void hash_set_clear(HashSet *set);
