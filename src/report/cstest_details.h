/* The `details` of a case for Capstone's cstest: Capstone's own, with each fault mended. */
#pragma once

#include <jansson.h>

/* `answer` is a decoding with its details and faults, and `arch` is Capstone's name for the
 * architecture. Only what the `faults` of one cause touch is asserted. Returns NULL if cstest
 * cannot say what is right. */
json_t *cstest_details(const json_t *answer, const json_t *faults, const char *arch);
