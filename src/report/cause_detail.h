#pragma once

#include "report/dossier.h"

/* Prints one cause in full, with its evidence. */
void cause_detail_print(const json_t *dossier, const json_t *summary, const char *folder);
