/* The verdicts that a decoder's answer can get. docs/verdicts.md explains each. */
#pragma once

#include <stdbool.h>

typedef enum {
    VERDICT_CORRECT,
    VERDICT_WRONG_TEXT,
    VERDICT_WRONG_LENGTH,
    VERDICT_ACCEPTS_INVALID,
    VERDICT_REJECTS_VALID,
    VERDICT_CRASH,
    VERDICT_HANG,
    VERDICT_UNSUPPORTED,
    VERDICT_DISPUTED,
    VERDICT_WRONG_DETAILS, /* no ruling has it, since the text is right */
    VERDICT_COUNT,
} Verdict;

static inline bool verdict_blames(Verdict verdict) {
    return (verdict >= VERDICT_WRONG_TEXT && verdict <= VERDICT_HANG) ||
           verdict == VERDICT_WRONG_DETAILS;
}

static inline Verdict verdict_without_details(Verdict verdict) {
    return verdict == VERDICT_WRONG_DETAILS ? VERDICT_CORRECT : verdict;
}

static inline bool verdict_is_failure(Verdict verdict) {
    return verdict == VERDICT_CRASH || verdict == VERDICT_HANG;
}

const char *verdict_name(Verdict verdict);

/* VERDICT_COUNT for an unknown name. */
Verdict verdict_named(const char *name);
