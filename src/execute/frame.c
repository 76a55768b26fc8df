#include "execute/frame.h"

#include <string.h>

static bool fits(const Frame *frame, uint64_t offset, size_t size) {
    return offset >= frame->start && offset < STACK_BYTES && size <= STACK_BYTES - offset;
}

/* That from which an area's offsets count; STACK_BYTES if it is not there. */
static uint64_t origin_of(const Frame *frame, const Area *area) {
    const Platform *platform = frame->platform;
    const uint8_t *context = frame->stack + frame->context;
    if (area->magic.size) {
        const uint8_t *magic =
            memmem(context, STACK_BYTES - frame->context, area->magic.at, area->magic.size);
        return magic ? (uint64_t)(magic - frame->stack) : STACK_BYTES;
    }
    if (!area->pointer)
        return frame->context;
    if (!fits(frame, frame->context + area->pointer, platform->word))
        return STACK_BYTES;
    uint64_t offset =
        platform_word(platform, context + area->pointer) - platform->control - STACK_OFFSET;
    return MIN(offset, STACK_BYTES);
}

uint8_t *frame_area(const Frame *frame, const Area *area, size_t found) {
    uint64_t offset = origin_of(frame, area) + (area->find.size ? found : area->at);
    size_t size = (MAX(area->units->len, 1) - 1) * area->stride + area->size;
    return (found || !area->find.size) && fits(frame, offset, size) ? frame->stack + offset : NULL;
}

size_t frame_top(const Frame *frame, const Area *area) {
    uint64_t offset = area->tops ? origin_of(frame, area) + area->top : STACK_BYTES;
    return fits(frame, offset, 1) ? (frame->stack[offset] & area->tops) / (area->tops & -area->tops)
                                  : 0;
}

static bool are_ones(const uint8_t *bytes, size_t size) {
    while (size && bytes[size - 1] == UINT8_MAX)
        size--;
    return !size;
}

size_t frame_find_ones(const Frame *after, const Frame *before, size_t size) {
    for (size_t offset = STACK_BYTES - size; offset > after->context; offset--)
        if (are_ones(after->stack + offset, size) && before->stack[offset] != UINT8_MAX &&
            before->stack[offset + size - 1] != UINT8_MAX)
            return offset - after->context;
    return 0;
}
