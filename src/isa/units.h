/* The registers whose reads and writes are compared, as units that do not overlap. Each name that a
 * decoder may use stands for a set of them: al for rax, and Arm's d1 for s2 and s3. Any other name,
 * such as that of a control register, stands for none. */
#pragma once

#include "base/ini_file.h"

#include <stdint.h>

enum { MAX_UNITS = 192, UNIT_WORDS = MAX_UNITS / 64 };

typedef struct {
    uint64_t words[UNIT_WORDS];
} UnitSet;

typedef struct {
    size_t count;
    const char *names[MAX_UNITS];
    const char *kinds[MAX_UNITS]; /* their keys in [units], such as "vector" */
    GHashTable *by_name;
} Units;

/* From the [units] and [aliases] sections. NULL after an error. */
Units *units_load(const IniFile *file, GError **error);
void units_free(Units *units);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Units, units_free)

/* `name` is in lower case, and need not end in NUL. An unknown name with underscores is a tuple, as
 * in q0_q1. */
UnitSet units_named(const Units *units, const char *name, size_t size);

static inline bool has_unit(UnitSet set, size_t unit) {
    return set.words[unit / 64] >> unit % 64 & 1;
}

static inline UnitSet only_unit(size_t unit) {
    UnitSet set = {{0}};
    set.words[unit / 64] = 1ULL << unit % 64;
    return set;
}

static inline UnitSet units_or(UnitSet one, UnitSet other) {
    for (size_t i = 0; i < UNIT_WORDS; i++)
        one.words[i] |= other.words[i];
    return one;
}

static inline UnitSet units_without(UnitSet one, UnitSet other) {
    for (size_t i = 0; i < UNIT_WORDS; i++)
        one.words[i] &= ~other.words[i];
    return one;
}

static inline UnitSet units_and(UnitSet one, UnitSet other) {
    return units_without(one, units_without(one, other));
}

/* The first unit from `start` on, or MAX_UNITS. */
static inline size_t next_unit(UnitSet set, size_t start) {
    for (size_t i = start / 64; i < UNIT_WORDS; i++) {
        uint64_t rest = i == start / 64 ? set.words[i] >> start % 64 << start % 64 : set.words[i];
        if (rest)
            return 64 * i + (size_t)__builtin_ctzll(rest);
    }
    return MAX_UNITS;
}

static inline bool has_units(UnitSet set) {
    return next_unit(set, 0) < MAX_UNITS;
}

#define FOR_EACH_UNIT(unit, set)                                                                   \
    for (size_t(unit) = next_unit(set, 0); (unit) < MAX_UNITS; (unit) = next_unit(set, (unit) + 1))
