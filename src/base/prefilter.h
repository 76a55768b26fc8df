/* Most patterns match few texts, and starting the matcher for each took an eighth of a run. A
 * prefilter holds literal pieces, one of which is in every text that its pattern matches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PREFILTER_PIECES = 16, PIECE_MARKS = 3, SKETCH_SIZE = 512 };

/* Which characters and pairs of characters a text may have. */
typedef struct {
    bool marks[SKETCH_SIZE];
} Sketch;

/* A zeroed Prefilter lets every text through. */
typedef struct {
    uint16_t pieces[PREFILTER_PIECES][PIECE_MARKS];
    size_t count;
    size_t shortest;
} Prefilter;

void sketch_text(const char *text, size_t size, Sketch *sketch);

/* `source` is a valid PCRE2 pattern. Syntax that is not understood gives a zeroed Prefilter. */
Prefilter prefilter_of(const char *source);

static inline bool prefilter_passes(const Prefilter *prefilter, const Sketch *sketch) {
    bool passes = !prefilter->count;
    for (size_t i = 0; i < prefilter->count; i++) {
        const uint16_t *marks = prefilter->pieces[i];
        passes |= sketch->marks[marks[0]] & sketch->marks[marks[1]] & sketch->marks[marks[2]];
    }
    return passes;
}
