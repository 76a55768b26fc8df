/* A run's causes, as the terminal and the page list them. */
#pragma once

#include "report/decoder_names.h"

/* A new array of the records, in the order of rank. A run of the first release has no classes, so
 * all its blames count as bugs. */
json_t *causes_load(Store *store);

typedef enum { GROUP_BUGS, GROUP_LENIENT, GROUP_BLAMELESS } CauseGroup;

/* A new array. */
json_t *causes_of_group(const json_t *causes, CauseGroup group);

/* A new array with each dispute once. Every decoder in a dispute has a cause for it: the first is
 * kept, and gains `also`, a list of the others' `decoder` and `id`. */
json_t *causes_with_disputes_once(const json_t *causes);
