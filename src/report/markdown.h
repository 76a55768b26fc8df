#pragma once

#include "report/cause_view.h"

/* A bug report that is ready to file. */
char *markdown_report(const json_t *view, const json_t *summary);
