/* The text file of known causes that docs/ci.md describes. */
#pragma once

#include "gate/known.h"

Known *baseline_read(const char *path, GError **error);

/* One cause's line, without its end. */
char *baseline_line(const KnownCause *cause, const char *decoder);

/* The run's causes, and those of its own baseline that still stand although it did not meet them.
 */
void baseline_write(Store *store, FILE *out);
