/* A signal's frame, and where the registers lie in it. The tested instruction may have damaged it,
 * so every offset is checked. */
#pragma once

#include "execute/platform.h"

typedef struct {
    const Platform *platform;
    uint8_t *stack; /* STACK_BYTES of it */
    size_t start;   /* of the frame in that, which reaches to its end */
    size_t context;
} Frame;

/* `found` is from frame_find_ones(), for an area that needs it. NULL if the frame lacks the area.
 */
uint8_t *frame_area(const Frame *frame, const Area *area, size_t found);

/* Which of its registers is the top, for an area that is a stack; else 0. */
size_t frame_top(const Frame *frame, const Area *area);

/* Where from the context the last `size` bytes of ones lie that `before` has not; 0 if nowhere. */
size_t frame_find_ones(const Frame *after, const Frame *before, size_t size);
