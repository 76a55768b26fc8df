/* Errors and warnings, as GNU as and llvm-mc print them. */
#pragma once

#include "text/fields.h"

typedef struct {
    size_t line;
    bool is_error;
    Span message;
} Diagnostic;

/* Finds the next one about the file at `path`, and moves *rest past it. */
bool diagnostic_next(const char **rest, const char *path, Diagnostic *diagnostic);
