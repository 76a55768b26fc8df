/* report.html: the files of report/ and a run's causes, joined into one page. */
#pragma once

#include "report/decoder_names.h"

/* Writes it beside the run that `folder` names, and returns its path. */
char *page_write(Store *store, const char *folder, const json_t *standings);
