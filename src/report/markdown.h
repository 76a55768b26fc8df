#pragma once

#include "report/dossier.h"

/* A bug report that is ready to file. */
char *markdown_report(const json_t *dossier, const json_t *summary);
