/* Asks the decoders what the instructions of a judged batch do, runs them, and finds the faults. */
#pragma once

#include "evidence/judge.h"

/* Other lines of details for one decoder than those that it gives now; one for each input. */
typedef struct {
    size_t decoder;
    const char *const *lines;
} FormerDetails;

/* `former` may be NULL. */
DetailBatch *details_judge(Judge *judge, const JudgedBatch *judged, const FormerDetails *former);
