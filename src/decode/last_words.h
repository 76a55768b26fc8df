/* What a worker printed before it failed, such as an assertion or a sanitizer's report. */
#pragma once

#include "base/scratch.h"

#include <stdbool.h>

/* An excerpt, as printable ASCII on one line, without what differs from run to run. */
char *last_words(const Scratch *log);

bool sanitizer_is_reporting(const Scratch *log);

void log_empty(const Scratch *log);

/* Keeps a worker that prints without end from filling the memory. */
void log_drop_excess(const Scratch *log);
