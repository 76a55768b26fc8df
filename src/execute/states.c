#include "execute/states.h"

#include "base/random.h"

#include <string.h>

typedef enum { ZEROS, ONES, ANY, SMALL, FLOATS, POINTERS, ODD_POINTERS, ONE_POINTER } Values;

static const struct {
    Values integers;
    Values vectors;
    Values masks;
    Values memory;
    uint8_t flags[2]; /* each byte of the flags, and of their other value */
    bool inverts;     /* for a register's other value; else it is drawn again */
} styles[STATE_COUNT] = {
    {POINTERS, FLOATS, ONES, POINTERS, {0x00, 0xff}, true},
    {POINTERS, SMALL, ANY, FLOATS, {0xff, 0xa0}, false},
    {ONE_POINTER, ONE_POINTER, ONES, ONE_POINTER, {0xa0, 0x00}, true},
    {ODD_POINTERS, ANY, ANY, ANY, {0x55, 0xaa}, true},
    {SMALL, FLOATS, ANY, SMALL, {0x80, 0x11}, false},
    {ANY, ANY, ANY, ANY, {0x41, 0x90}, false},
    {ZEROS, ZEROS, ZEROS, ZEROS, {0x00, 0x60}, true},
};

static uint64_t draw(const Platform *platform, Values values, uint64_t any) {
    /* Aligned for every instruction, with room in its page on both sides. */
    uint64_t pointer = platform->pointers + 0x400 + (any & 0xfff3c0);
    switch (values) {
    case ZEROS:
        return 0;
    case ONES:
        return UINT64_MAX;
    case SMALL:
        return 1 + any % 15;
    case FLOATS: /* near 1 in each width */
        return (any & 0x83ff83ff83ff83ff) | 0x3c003c003c003c00;
    case POINTERS:
        return pointer;
    case ODD_POINTERS:
        return pointer + 1 + (any >> 32) % 7;
    case ONE_POINTER:
        return platform->pointers + 0x400;
    default:
        return any;
    }
}

static void fill(const Platform *platform, Values values, Random *random, uint8_t *bytes,
                 size_t size) {
    for (size_t done = 0; done < size; done += platform->word)
        platform_put(platform, bytes + done, MIN(size - done, platform->word),
                     draw(platform, values, random_next(random)));
}

static void fill_slot(const Platform *platform, const Slot *slot, size_t number, Start *start) {
    const Area *area = slot->area;
    const Values values[] = {[HOLDS_INTEGERS] = styles[number].integers,
                             [HOLDS_VECTORS] = styles[number].vectors,
                             [HOLDS_MASKS] = styles[number].masks,
                             [HOLDS_FLAGS] = ZEROS,
                             [HOLDS_STATUS] = ZEROS};
    uint8_t *own = start->registers.at + slot->offset;
    uint8_t *other = start->others.at + slot->offset;
    /* States with the same kind of values have the same pointers, which saves mapping pages. */
    Random random = {.key = hash_pair(slot->offset, values[area->holds])};
    fill(platform, values[area->holds], &random, own, area->size);
    fill(platform, values[area->holds], &random, other, area->size);
    for (size_t i = 0; i < area->size; i++) {
        uint8_t bits = area->bits.size ? area->bits.at[i] : UINT8_MAX;
        if (area->holds == HOLDS_FLAGS) {
            own[i] = styles[number].flags[0];
            other[i] = styles[number].flags[1];
        } else if (styles[number].inverts) {
            /* Not all bits, or a move between two changed registers could pass for no change. */
            other[i] = ~own[i] ^ (uint8_t)(i % 2 ? 0 : random_next(&random) & 0x3e);
        }
        own[i] &= bits;
        other[i] &= bits;
    }
}

void start_fill(const Platform *platform, const Layout *layout, size_t number, Start *start) {
    memset(start, 0, sizeof *start);
    for (size_t i = 0; i < layout->count; i++)
        fill_slot(platform, &layout->slots[i], number, start);
    fill(platform, styles[number].memory, &(Random){.key = number}, start->page, PAGE_BYTES);
}
