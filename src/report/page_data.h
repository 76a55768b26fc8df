/* What the page knows of a run. report/page/run.js has its types. */
#pragma once

#include "report/decoder_names.h"

/* JSON that can stand inside a script element. */
char *page_data(Store *store, const json_t *standings);
