/* Runs of one instruction from one state, and from that state with something changed. */
#pragma once

#include "execute/effects.h"
#include "execute/states.h"

enum { MAX_PAGES = 6, SHOWS_NOWHERE = UINT8_MAX };

typedef struct {
    uint64_t address;
    uint8_t *contents;
    PageAccess access;
} Page;

typedef struct {
    Step step;
    State before;
    State after;
    uint8_t page_before[PAGE_BYTES]; /* all pages start alike */
    uint8_t pages_after[MAX_PAGES][PAGE_BYTES];
} Result;

typedef struct {
    Machine *machine;
    size_t mode;
    const Start *start;
    Page pages[MAX_PAGES];
    size_t page_count;
    uint64_t address; /* of the last access to an absent page */
    Result base;
    Result changed;
} Trial;

/* Runs it into `base`, and gives it the pages that it asks for: first to read, then to write. */
StepKind trial_begin(Trial *trial, const Start *start);

/* Runs it into `changed`, with other values in the units and in `size` bytes of each page. Returns
 * where that shows, or SHOWS_NOWHERE. A bit that only comes through unchanged does not count. */
uint8_t trial_vary(Trial *trial, UnitSet units, size_t offset, size_t size);

/* Takes the pages away. */
void trial_end(Trial *trial);
