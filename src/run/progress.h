/* Live progress on standard error: one line that updates on a terminal, plain lines elsewhere. */
#pragma once

#include "run/tally.h"

typedef struct {
    bool on_terminal;
    uint64_t total; /* as in Strategy */
    double started;
    double last_shown;
} Progress;

Progress progress_begin(uint64_t total);

/* Shows the counts, unless they were shown a moment ago. */
void progress_show(Progress *progress, const Tally *tally);

void progress_end(const Progress *progress);
