/* What decides a run's inputs and verdicts. Runs are joined or continued only if it is the same. */
#pragma once

#include "store/store.h"

/* The first condition in which two summaries differ, as "seed: 1 against 2"; NULL if none does. */
char *conditions_difference(const json_t *one, const json_t *other);

/* The same for two values, either of which may be NULL. */
char *json_difference(const char *name, const json_t *one, const json_t *other);
