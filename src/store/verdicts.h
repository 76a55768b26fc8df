/* Verdicts as they stand in stored records. */
#pragma once

#include "store/json_members.h"

static inline Verdict verdict_of(const json_t *cause_or_answer) {
    return verdict_named(json_text(cause_or_answer, "verdict"));
}

static inline bool cause_blames(const json_t *cause) {
    return verdict_blames(verdict_of(cause));
}

static inline bool cause_is_lenient(const json_t *cause) {
    return g_str_equal(json_text(cause, "class"), "lenient");
}

/* A new value for a cause record's `class`. */
static inline json_t *class_json(Verdict verdict, bool is_lenient) {
    return verdict_blames(verdict) ? json_string(is_lenient ? "lenient" : "bug") : json_null();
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

/* Without --details, a run does not speak of them. */
static inline bool summary_may_have(const json_t *summary, Verdict verdict) {
    return verdict != VERDICT_WRONG_DETAILS || json_object_get(summary, "details");
}
