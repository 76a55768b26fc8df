/* Verdicts as they stand in stored records. */
#pragma once

#include "store/json_members.h"

static inline Verdict verdict_of(const json_t *cause_or_answer) {
    return verdict_named(json_text(cause_or_answer, "verdict"));
}

static inline bool cause_blames(const json_t *cause) {
    return verdict_blames(verdict_of(cause));
}

/* The input as one decoder was asked it. */
static inline Input input_asked(const Record *record, size_t decoder) {
    return record->of[decoder].is_unplaced ? (Input){record->input.bytes} : record->input;
}

static inline size_t count_blaming(const json_t *causes) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(causes); i++)
        count += cause_blames(json_array_get(causes, i));
    return count;
}
