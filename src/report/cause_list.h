/* The ranked causes on a terminal, one a line. */
#pragma once

#include "report/decoder_names.h"

typedef struct {
    char **decoders; /* each list is empty for all */
    char **verdicts;
    const json_t *standings;
    bool with_intended;
} CauseFilter;

/* Those that pass, by group, and then the table of extensions. */
void cause_list_print(Store *store, const char *folder, const CauseFilter *filter);

/* How a run ends: the first few, and what to do next. */
void cause_list_print_top(Store *store, const char *folder, const char *page);
