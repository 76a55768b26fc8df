/* What one decoder says that an instruction does. */
#pragma once

#include "isa/units.h"
#include "teasel/details.h"
#include "text/fields.h"

typedef enum {
    ASPECT_READS,
    ASPECT_WRITES,
    ASPECT_MEMORY_READ,
    ASPECT_MEMORY_WRITE,
    ASPECT_MEMORY_SIZE,
    ASPECT_FLOW,
    ASPECT_TARGET,
    ASPECT_OPERANDS,
    ASPECTS,
} Aspect;

const char *aspect_name(Aspect aspect);

/* Writing for reading, and reading for writing. */
static inline Aspect aspect_opposite(Aspect aspect) {
    return aspect ^ 1;
}

typedef enum { FLOW_JUMP, FLOW_CALL, FLOW_RETURN, FLOWS } Flow;

const char *flow_name(Flow flow);

/* One word of a line of details; see worker/details_line.c. */
typedef struct {
    char letter;
    unsigned code; /* the lists, the access or the role */
    Span name;
    int64_t number;
} DetailWord;

/* Reads the word at *rest, and moves past it. Any text is safe to read. */
bool detail_word_next(const char **rest, DetailWord *word);

/* Bit n of the first three is for Aspect n. */
typedef struct {
    const char *line;
    unsigned provided;
    unsigned may_omit;
    unsigned may_exceed;
    /* For each aspect up to memory-write, and for flow: its units, one bit, or its Flows. */
    UnitSet items[ASPECTS];
    unsigned size;    /* of its accesses, if they all have one */
    bool has_address; /* among its operands */
    bool has_target;
    uint64_t target;
} Claims;

void claims_parse(const Units *units, const char *line, Claims *claims);

static inline bool has_aspect(unsigned aspects, Aspect aspect) {
    return aspects >> aspect & 1;
}

static inline UnitSet claimed_registers(const Claims *claims) {
    return units_or(claims->items[ASPECT_READS], claims->items[ASPECT_WRITES]);
}

static inline bool claims_memory(const Claims *claims) {
    return has_units(
        units_or(claims->items[ASPECT_MEMORY_READ], claims->items[ASPECT_MEMORY_WRITE]));
}

/* Whether a text may leave the number out, as a displacement of 0 or a scale of 1. */
static inline bool is_idle_number(unsigned role, int64_t number) {
    return !number || (role == TEASEL_SCALE && number == 1);
}
