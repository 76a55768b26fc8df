#pragma once

#include "report/decoder_names.h"

/* Prints a run's counts, and a table of verdicts by decoder. */
void overview_print(const json_t *summary);

/* Such as "stopped at its time limit". */
const char *ending_in_words(const json_t *summary);

/* A line for each decoder that was broken, or had crashes that did not come again. */
char *health_in_words(const json_t *summary);
