/* What a run's summary says about it. */
#pragma once

#include "store/json_members.h"

/* Whether a run, or a shard of one, covered all that was asked of it. */
bool summary_is_finished(const json_t *summary);
