#pragma once

#include "report/cause_view.h"

/* Prints one cause in full, with its evidence. */
void cause_detail_print(const json_t *view, const json_t *summary, const char *folder);
