/* The details of a cause's witness, in words. */
#pragma once

#include <jansson.h>

/* What is right, by those of a decoding's `faults` that have the cause: "x0 in its reads". */
char *expected_details(const json_t *faults, const char *cause);

/* A new array of rows of strings: a heading, and then the claims of each answer that has any. */
json_t *details_table(const json_t *view);
