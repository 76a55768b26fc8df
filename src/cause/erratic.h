/* Faults that no property of the input explains, such as those of an uninitialised buffer. A search
 * would give each of them a cause of its own. */
#pragma once

#include "cause/diagnoser.h"

typedef enum {
    ERRATIC_NOT,
    ERRATIC_CHANGES, /* asked again, the decoder gives another answer */
    ERRATIC_GARBLES, /* its text has junk, which those of the input's neighbours have not */
} Erratic;

/* One for each input and decoder. */
Erratic *find_erratic(Diagnoser *diagnoser, const JudgedBatch *judged);

const char *erratic_phrase(Erratic erratic);
