/* The --baseline of the commands that read a stored run. */
#pragma once

#include "cli/options.h"
#include "store/store.h"

extern const Option standing_options[];

/* Against that baseline, or else against the run's own. NULL if there is neither. */
json_t *standings_from_options(Store *store);
