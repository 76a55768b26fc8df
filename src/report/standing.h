/* Where causes stand against a baseline. Standings are an object from the id of each cause that it
 * has to "known" or "intended". Any other cause is "new". NULL stands for no baseline. */
#pragma once

#include "store/json_members.h"

/* A cause that any line calls intended is so. */
void standings_add(json_t *standings, const char *id, bool is_intended);

/* Those of the run's own --baseline. */
json_t *standings_of_run(Store *store);

const char *standing_of(const json_t *standings, const char *id);

/* Gives each cause its `standing`. Returns a new array with the new ones first. */
json_t *causes_by_standing(const json_t *causes, const json_t *standings);
