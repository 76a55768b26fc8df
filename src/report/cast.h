/* Who a record's answers belong to. */
#pragma once

#include "store/store.h"

typedef struct {
    const char *arch;
    size_t count;
    const char *names[MAX_DECODERS];
    DecoderSet under_test;
} Cast;

/* Both borrow their strings. */
Cast cast_of_setup(const Setup *setup);
Cast cast_of_summary(const json_t *summary);

/* The first of a run's decoders whose member `key` is `value`, or NULL. */
const json_t *summary_decoder(const json_t *summary, const char *key, const char *value);

/* A member of a JSON object; "" or 0 if it is absent. */
const char *json_text(const json_t *object, const char *key);
uint64_t json_count(const json_t *object, const char *key);

/* Prints a value on one line. */
void json_print_line(const json_t *value, FILE *out);
