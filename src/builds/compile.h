/* Compiles an adapter with Teasel's worker code, and links it with a user's library. */
#pragma once

#include "builds/locate.h"

/* Writes `worker` in the empty `folder`. Adds to `inputs` the path of each file that went into it,
 * apart from Teasel's own. `adapter` may be NULL. */
bool compile_worker(const Recipe *recipe, const IniSection *adapter, const char *folder,
                    GPtrArray *inputs, GError **error);

/* The paths of Teasel's own files that go into a worker. */
GPtrArray *shipped_sources(const IniSection *adapter);
