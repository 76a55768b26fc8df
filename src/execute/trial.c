#include "execute/trial.h"

#include <string.h>

static void run(const Trial *trial, Result *result) {
    for (size_t i = 0; i < trial->page_count; i++)
        memcpy(trial->pages[i].contents, result->page_before, PAGE_BYTES);
    result->step = machine_step(trial->machine, trial->mode, &result->before, &result->after);
    for (size_t i = 0; i < trial->page_count; i++)
        if (trial->pages[i].access == PAGE_WRITABLE)
            memcpy(result->pages_after[i], trial->pages[i].contents, PAGE_BYTES);
}

static bool grant(Trial *trial, uint64_t address) {
    uint64_t start = address - address % PAGE_BYTES;
    Page *page = trial->pages;
    while (page < trial->pages + trial->page_count && page->address != start)
        page++;
    if (page == trial->pages + trial->page_count) {
        uint8_t *contents = machine_page(trial->machine, start);
        if (!contents || trial->page_count == MAX_PAGES)
            return false;
        trial->pages[trial->page_count++] = (Page){start, contents, PAGE_ABSENT};
        trial->address = address;
    }
    if (page->access == PAGE_WRITABLE)
        return false;
    machine_protect(trial->machine, start, ++page->access);
    return true;
}

StepKind trial_begin(Trial *trial, const Start *start) {
    Result *base = &trial->base;
    trial->start = start;
    memcpy(base->before.at, start->registers.at,
           machine_layout(trial->machine, trial->mode)->bytes);
    memcpy(base->page_before, start->page, PAGE_BYTES);
    do
        run(trial, base);
    while (base->step.kind == STEP_NEEDS_PAGE && grant(trial, base->step.address));
    return base->step.kind;
}

static bool differs(const uint8_t *before, const uint8_t *after, const uint8_t *other_before,
                    const uint8_t *other_after, size_t size) {
    if (memcmp(after, other_after, size) == 0 ||
        (memcmp(before, after, size) == 0 && memcmp(other_before, other_after, size) == 0))
        return false;
    uint8_t bits = 0;
    for (size_t i = 0; i < size && !bits; i++)
        bits = (after[i] ^ other_after[i]) &
               ((after[i] ^ before[i]) | (other_after[i] ^ other_before[i]));
    return bits;
}

static uint8_t compare(const Trial *trial, const Layout *layout) {
    const Result *one = &trial->base;
    const Result *other = &trial->changed;
    if (other->step.kind != STEP_RAN)
        return other->step.kind == STEP_NEEDS_PAGE ? SHOWS_IN_ADDRESS : SHOWS_IN_FAULT;
    if (one->step.pc != other->step.pc)
        return SHOWS_IN_PC;
    bool has_changed = memcmp(one->before.at, one->after.at, layout->bytes) != 0 ||
                       memcmp(other->before.at, other->after.at, layout->bytes) != 0;
    for (const Slot *slot = layout->slots; has_changed && slot < layout->slots + layout->count;
         slot++) {
        size_t at = slot->offset;
        if (differs(one->before.at + at, one->after.at + at, other->before.at + at,
                    other->after.at + at, slot->area->size))
            return slot->unit == NO_UNIT ? SHOWS_IN_STATUS : (uint8_t)slot->unit;
    }
    for (size_t i = 0; i < trial->page_count; i++)
        if (trial->pages[i].access == PAGE_WRITABLE &&
            differs(one->page_before, one->pages_after[i], other->page_before,
                    other->pages_after[i], PAGE_BYTES))
            return SHOWS_IN_MEMORY;
    return SHOWS_NOWHERE;
}

uint8_t trial_vary(Trial *trial, UnitSet units, size_t offset, size_t size) {
    const Layout *layout = machine_layout(trial->machine, trial->mode);
    Result *changed = &trial->changed;
    memcpy(changed->before.at, trial->base.before.at, layout->bytes);
    for (const Slot *slot = layout->slots; slot < layout->slots + layout->count; slot++)
        if (slot->unit != NO_UNIT && has_unit(units, slot->unit))
            memcpy(changed->before.at + slot->offset, trial->start->others.at + slot->offset,
                   slot->area->size);
    if (trial->page_count)
        memcpy(changed->page_before, trial->base.page_before, PAGE_BYTES);
    for (size_t i = offset; i < offset + size; i++)
        changed->page_before[i] ^= UINT8_MAX;
    run(trial, changed);
    return compare(trial, layout);
}

void trial_end(Trial *trial) {
    for (; trial->page_count; trial->page_count--)
        machine_protect(trial->machine, trial->pages[trial->page_count - 1].address, PAGE_ABSENT);
}
