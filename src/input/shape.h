/* The regular expressions that tell the forms of a paste apart. */
#pragma once

#include "base/pattern.h"

#define HEX "[[:xdigit:]]"

/* A static one is compiled when it is first used, and kept for the life of the program. */
typedef struct {
    const char *source;
    Pattern *compiled;
} Shape;

/* `match` may be NULL. */
bool shape_fits(Shape *shape, const char *text, Match *match);

static inline char *match_group(const char *text, const Match *match, size_t group) {
    return g_strndup(text + match->start[group], match->end[group] - match->start[group]);
}
