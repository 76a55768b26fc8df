#pragma once

#include "report/decoder_names.h"

/* Prints a run's counts, and a table of verdicts by decoder. */
void overview_print(const json_t *summary);

/* Such as "stopped at its time limit". */
const char *ending_in_words(const json_t *summary);
