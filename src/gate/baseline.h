/* The text file of known causes that docs/ci.md describes. */
#pragma once

#include "gate/known.h"

Known *baseline_read(const char *path, GError **error);

/* One cause's line, without its end. */
char *baseline_line(const KnownCause *cause, const char *decoder);

/* The run's causes, and what it carries over from its own baseline. */
void baseline_write(Store *store, FILE *out);

/* What an old baseline hands on to the next: the user's comments, and the causes that still stand
 * although the run did not meet them. A run's comparison stores it as "carried". */
json_t *baseline_carried_new(const Known *old);
void baseline_carry_cause(json_t *carried, const KnownCause *cause, const char *decoder);

void baseline_carry_kept(json_t *carried, const Kept *kept, const char *decoder);

/* The comment and `intended`, for the cause that the run met under this id. */
void baseline_carry_notes(json_t *carried, const char *id, const KnownCause *cause);
