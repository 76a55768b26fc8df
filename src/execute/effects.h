/* What an instruction was seen to do. Each effect is proven. That one is missing proves little:
 * `cmp` of two large numbers sets the same flags for most of their values. */
#pragma once

#include "isa/units.h"

typedef enum {
    EXECUTION_NONE, /* it was not run, always faulted, or gave other results each time */
    EXECUTION_RAN,
    EXECUTION_UNDEFINED,
} Execution;

/* What changes when a register does: a unit, or one of these. */
enum {
    SHOWS_IN_STATUS = MAX_UNITS,
    SHOWS_IN_MEMORY,
    SHOWS_IN_PC,
    SHOWS_IN_ADDRESS,
    SHOWS_IN_FAULT
};

typedef struct {
    Execution execution;
    UnitSet watched;
    UnitSet reads;
    UnitSet writes;
    UnitSet kept; /* some of their old bits came through */
    uint8_t shows_in[MAX_UNITS];
    bool reads_memory;
    bool writes_memory;
    unsigned least_size; /* the bytes that it uses at one address; 0 if that is not known */
    bool jumps;
    bool links;      /* it jumps, and saves the next instruction's address */
    bool has_offset; /* it always jumps to one place */
    bool wraps_at_16_bits;
    int64_t offset;
} Effects;

/* If not, its condition may never have held, and it shows nothing about what it does not do. */
static inline bool has_any_effect(const Effects *effects) {
    return has_units(effects->writes) || effects->reads_memory || effects->writes_memory ||
           effects->jumps;
}
