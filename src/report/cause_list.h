/* The ranked causes on a terminal, one a line. */
#pragma once

#include "report/decoder_names.h"

/* All of them, with those that blame nobody apart. */
void cause_list_print(Store *store, const char *folder);

/* How a run ends: the first few, and what to do next. */
void cause_list_print_top(Store *store, const char *folder, const char *page);
