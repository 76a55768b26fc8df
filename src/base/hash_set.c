#include "base/hash_set.h"

#include <glib.h>

/* Zero marks a free slot. */
static uint64_t stored_form(uint64_t hash) {
    return hash ? hash : 1;
}

static uint64_t *find_slot(const HashSet *set, uint64_t stored) {
    size_t last = set->capacity - 1;
    size_t index = stored & last;
    while (set->slots[index] && set->slots[index] != stored)
        index = (index + 1) & last;
    return &set->slots[index];
}

static void grow(HashSet *set) {
    HashSet larger = {.capacity = MAX(set->capacity * 2, 1024), .count = set->count};
    larger.slots = g_new0(uint64_t, larger.capacity);
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *find_slot(&larger, set->slots[i]) = set->slots[i];
    g_free(set->slots);
    *set = larger;
}

bool hash_set_has(const HashSet *set, uint64_t hash) {
    return set->count && *find_slot(set, stored_form(hash));
}

bool hash_set_add(HashSet *set, uint64_t hash) {
    if (set->count * 3 >= set->capacity * 2)
        grow(set);
    uint64_t *slot = find_slot(set, stored_form(hash));
    if (*slot)
        return false;
    *slot = stored_form(hash);
    set->count++;
    return true;
}

void hash_set_clear(HashSet *set) {
    g_free(set->slots);
    *set = (HashSet){0};
}
