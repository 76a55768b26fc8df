/* Whether a stored run may go on: it must end as an unbroken one would. Each check dies with the
 * difference. */
#pragma once

#include "run/thread_pool.h"
#include "store/store.h"

/* For a summary's "stamps": marks of the programs and data files, which change with them even
 * where their versions do not. */
json_t *resume_stamps(const Setup *setup);

/* Whether the run is known to come from another release or build, whose cause ids may differ. */
bool made_by_another_teasel(const json_t *summary);

/* Compares the options, the decoders and the assemblers. */
void resume_check_conditions(const Store *store, const json_t *summary, const char *folder);

/* Compares the stamps. Then it judges some stored findings again, since nothing else shows that an
 * external command has changed. */
void resume_check_programs(Store *store, const json_t *summary, ThreadPool *pool,
                           const char *folder);
