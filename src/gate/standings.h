/* Which of today's causes a baseline has. report/standing.h describes the result. */
#pragma once

#include "gate/known.h"

/* From the replays of its examples. */
json_t *standings_from_replays(const Known *known, const GArray *replays);

/* From a stored run alone: by id, and by the examples that it has judged and answered alike. */
json_t *standings_from_store(const Known *known, Store *store);
