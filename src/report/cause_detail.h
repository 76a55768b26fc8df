#pragma once

#include "report/cast.h"

/* Prints one cause in full, with its evidence. */
void cause_detail_print(Store *store, const json_t *cause, const char *folder);
