/* Verdicts as they stand in stored records. */
#pragma once

#include "report/json_members.h"

static inline Verdict verdict_of(const json_t *cause_or_answer) {
    return verdict_named(json_text(cause_or_answer, "verdict"));
}

static inline bool cause_blames(const json_t *cause) {
    return verdict_blames(verdict_of(cause));
}

static inline size_t count_blaming(const json_t *causes) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(causes); i++)
        count += cause_blames(json_array_get(causes, i));
    return count;
}

static inline bool verdict_is_failure(Verdict verdict) {
    return verdict == VERDICT_CRASH || verdict == VERDICT_HANG;
}

/* What people are shown where a decoder gave no text. */
static inline const char *missing_text(bool is_failure) {
    return is_failure ? "(no answer)" : "(invalid)";
}
