#pragma once

#include "report/decoder_names.h"

/* The record of the one cause whose id starts with `prefix`. Dies if there is none, or several. */
json_t *cause_lookup(Store *store, const char *prefix);
