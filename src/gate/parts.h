/* Format 1 grouped findings in another way, so one of its causes can be several today. A replay
 * finds them all only if the cause has an example of each. */
#pragma once

#include "gate/replay.h"

/* `causes` holds records of today's run, by id. Returns the set of those ids that may be a part of
 * an old cause which is too wide for its examples. */
json_t *find_parts_of_old_causes(const Setup *setup, const Known *known, const GArray *replays,
                                 json_t *causes);
