/* One wrong detail of one decoder, and the case from which it is found. */
#pragma once

#include "decode/decoder.h"
#include "details/rules.h"
#include "details/shown.h"
#include "execute/effects.h"

#include <string.h>

typedef enum { SHOULD_BE_PRESENT, SHOULD_BE_ABSENT, SHOULD_BE_EQUAL } Should;

const char *should_name(Should should);

/* What a fault has in common with others of its cause. */
typedef enum {
    PATTERN_PLAIN,
    PATTERN_NO_REGISTERS, /* the decoder has no data on the operands */
    PATTERN_REVERSED,     /* it has a read for a write, or a write for a read */
    PATTERN_OUT_OF_RANGE,
    PATTERN_FAILURE, /* it crashes or hangs when it is asked for details */
} FaultPattern;

enum { ITEM_CAPACITY = 40, ROLE_CAPACITY = 48 };

typedef struct {
    Aspect aspect;
    Should should;
    FaultPattern pattern;
    bool is_doubt;            /* it differs from the others, but nothing shows who is right */
    char item[ITEM_CAPACITY]; /* for SHOULD_BE_EQUAL, the right value */
    char role[ROLE_CAPACITY]; /* such as "the base of an address" */
    const char *reason;
} DetailFault;

/* All that is known about one instruction's details. */
typedef struct {
    const Isa *isa;
    const DetailRules *rules;
    const Roster *roster;
    const char *runner; /* what ran it, such as "this processor" */
    DecoderSet voices;  /* those that give details, and whose texts are right */
    Claims claims[MAX_DECODERS];
    Conventions conventions;
    const Effects *effects;
    uint64_t address;
    bool has_target; /* by a right text */
    uint64_t target;
} DetailCase;

/* Where one decoder's faults are collected. */
typedef struct {
    const DetailCase *known;
    size_t decoder;
    const Shown *shown;
    GArray *faults;
    GStringChunk *strings;
} Review;

/* The pointer lasts until the next call. */
DetailFault *fault_add(const Review *review, Aspect aspect, Should should, Span item,
                       const char *role, const char *reason);

static inline Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}
