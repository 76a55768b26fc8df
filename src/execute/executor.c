#include "execute/executor.h"

#include "base/stop.h"
#include "execute/trial.h"

#include <string.h>

enum { LARGEST_SIZE = 128 };

struct Executor {
    const Platform *platform;
    Trial trial;
    Start *starts[MAX_MODES];
    /* Of the instruction at hand: */
    Effects *effects;
    uint64_t next; /* the address after it */
    bool is_erratic;
};

Executor *executor_new(const Platform *platform) {
    Executor *executor = g_new0(Executor, 1);
    executor->platform = platform;
    executor->trial.machine = machine_new(platform);
    return executor;
}

void executor_free(Executor *executor) {
    machine_free(executor->trial.machine);
    for (size_t m = 0; m < MAX_MODES; m++)
        g_free(executor->starts[m]);
    g_free(executor);
}

bool executor_check(Executor *executor, GError **error) {
    return machine_start(executor->trial.machine, error);
}

static const Layout *layout_of(const Executor *executor) {
    return machine_layout(executor->trial.machine, executor->trial.mode);
}

static StepKind begin(Executor *executor, size_t number) {
    Start **starts = &executor->starts[executor->trial.mode];
    if (!*starts) {
        *starts = g_new(Start, STATE_COUNT);
        for (size_t i = 0; i < STATE_COUNT; i++)
            start_fill(executor->platform, layout_of(executor), i, &(*starts)[i]);
    }
    return trial_begin(&executor->trial, &(*starts)[number]);
}

/* Runs it from the first state, in the first mode that has it. */
static StepKind load(Executor *executor, const Bytes *instruction) {
    Trial *trial = &executor->trial;
    if (stop_is_due() || pattern_matches(executor->platform->never, bytes_hex(instruction).text))
        return STEP_LOST;
    machine_load(trial->machine, instruction);
    StepKind kind = STEP_UNDEFINED;
    for (size_t mode = 0; kind == STEP_UNDEFINED && mode < MAX_MODES; mode++) {
        if (machine_layout(trial->machine, mode)) {
            trial->mode = mode;
            kind = begin(executor, 0);
        }
    }
    return kind;
}

Execution executor_try(Executor *executor, const Bytes *instruction) {
    StepKind kind = load(executor, instruction);
    trial_end(&executor->trial);
    if (kind == STEP_UNDEFINED)
        return EXECUTION_UNDEFINED;
    return kind == STEP_RAN || kind == STEP_NEEDS_PAGE ? EXECUTION_RAN : EXECUTION_NONE;
}

/* A return address may have its lowest bit set, to mark an instruction set. */
static bool is_next(const Executor *executor, const uint8_t *word) {
    return (platform_word(executor->platform, word) | 1) == (executor->next | 1);
}

static bool saves_next_in_memory(const Executor *executor) {
    const Trial *trial = &executor->trial;
    size_t offset = trial->address % PAGE_BYTES;
    for (size_t i = 0; i < trial->page_count && offset <= PAGE_BYTES - executor->platform->word;
         i++)
        if (trial->pages[i].access == PAGE_WRITABLE &&
            is_next(executor, trial->base.pages_after[i] + offset))
            return true;
    return false;
}

static void note_registers_and_flow(const Executor *executor) {
    const Result *base = &executor->trial.base;
    const Layout *layout = layout_of(executor);
    Effects *effects = executor->effects;
    bool saves_next = false;
    for (const Slot *slot = layout->slots; slot < layout->slots + layout->count; slot++) {
        const uint8_t *after = base->after.at + slot->offset;
        if (slot->unit == NO_UNIT ||
            memcmp(base->before.at + slot->offset, after, slot->area->size) == 0)
            continue;
        effects->writes = units_or(effects->writes, only_unit(slot->unit));
        saves_next |= slot->area->holds == HOLDS_INTEGERS && is_next(executor, after);
    }
    int64_t offset = (int64_t)(base->step.pc - platform_entry(executor->platform));
    if (!offset || base->step.pc == executor->next)
        return;
    effects->has_offset = !effects->jumps || (effects->has_offset && effects->offset == offset);
    effects->offset = offset;
    effects->wraps_at_16_bits = base->step.pc <= UINT16_MAX;
    effects->jumps = true;
    effects->links |= saves_next || saves_next_in_memory(executor);
}

/* Whether the last varied run left a difference in the unit's first part. */
static bool came_through(const Executor *executor, size_t unit) {
    const Slot *slot = layout_of(executor)->slots;
    while (slot->unit != unit)
        slot++;
    return memcmp(executor->trial.base.after.at + slot->offset,
                  executor->trial.changed.after.at + slot->offset, slot->area->size) != 0;
}

/* Halves the units until single ones show. */
static void find_reads(Executor *executor, UnitSet units) { // NOLINT(misc-no-recursion)
    Effects *effects = executor->effects;
    size_t count = 0;
    FOR_EACH_UNIT (unit, units) {
        count++;
    }
    if (!count || executor->is_erratic)
        return;
    uint8_t place = trial_vary(&executor->trial, units, 0, 0);
    size_t first = next_unit(units, 0);
    if (count == 1 && place == SHOWS_NOWHERE && came_through(executor, first))
        effects->kept = units_or(effects->kept, units);
    if (place == SHOWS_NOWHERE)
        return;
    if (count == 1) {
        effects->reads = units_or(effects->reads, units);
        effects->shows_in[first] = place;
        return;
    }
    /* As rdrand is, for which every unit would seem to matter. */
    executor->is_erratic |= trial_vary(&executor->trial, (UnitSet){{0}}, 0, 0) != SHOWS_NOWHERE;
    UnitSet half = {{0}};
    for (size_t unit = first, i = 0; i < count / 2; i++, unit = next_unit(units, unit + 1))
        half = units_or(half, only_unit(unit));
    find_reads(executor, half);
    find_reads(executor, units_without(units, half));
}

static bool matters_beyond(Trial *trial, size_t offset, size_t size) {
    return size < LARGEST_SIZE &&
           trial_vary(trial, (UnitSet){{0}}, offset + size, LARGEST_SIZE - size) != SHOWS_NOWHERE;
}

/* QEMU 10 does an unaligned access by an aligned one around it, and tells that one's address. */
static size_t unused_at_start(Trial *trial, size_t offset, size_t size) {
    size_t unused = 0;
    while (
        unused + 1 < size &&
        (trial->pages[0].access != PAGE_WRITABLE ||
         trial->base.pages_after[0][offset + unused] == trial->base.page_before[offset + unused]) &&
        trial_vary(trial, (UnitSet){{0}}, offset + unused, 1) == SHOWS_NOWHERE)
        unused++;
    return unused;
}

/* The bytes up to the last that it writes, or that changes its result. */
static void measure_access(Executor *executor) {
    Trial *trial = &executor->trial;
    size_t offset = trial->address % PAGE_BYTES;
    size_t least = executor->effects->least_size;
    if (trial->page_count != 1 || offset > PAGE_BYTES - LARGEST_SIZE)
        return;
    for (size_t i = least; trial->pages[0].access == PAGE_WRITABLE && i < LARGEST_SIZE; i++)
        if (trial->base.pages_after[0][offset + i] != trial->base.page_before[offset + i])
            least = i + 1;
    size_t most = matters_beyond(trial, offset, least) ? LARGEST_SIZE : least;
    for (least += least < most; least < most;) {
        size_t middle = (least + most) / 2;
        if (matters_beyond(trial, offset, middle))
            least = middle + 1;
        else
            most = middle;
    }
    if (!executor->platform->is_native && least > executor->effects->least_size)
        least -= unused_at_start(trial, offset, least);
    executor->effects->least_size = MAX(executor->effects->least_size, (unsigned)least);
}

static void note_memory(Executor *executor, bool wants_size) {
    Trial *trial = &executor->trial;
    Effects *effects = executor->effects;
    for (size_t i = 0; i < trial->page_count; i++) {
        effects->reads_memory |= trial->pages[i].access == PAGE_READABLE;
        effects->writes_memory |= trial->pages[i].access == PAGE_WRITABLE;
    }
    if (trial->page_count && !effects->reads_memory)
        effects->reads_memory = trial_vary(trial, (UnitSet){{0}}, 0, PAGE_BYTES) != SHOWS_NOWHERE;
    if (wants_size)
        measure_access(executor);
}

static void observe_state(Executor *executor, const Hints *hints, bool spares_flags) {
    Effects *effects = executor->effects;
    effects->execution = EXECUTION_RAN;
    note_registers_and_flow(executor);
    note_memory(executor, hints->wants_size);
    UnitSet open = units_without(effects->watched, units_or(effects->reads, hints->agreed));
    FOR_EACH_UNIT (unit, units_and(open, hints->likely)) {
        find_reads(executor, only_unit(unit));
    }
    /* Changed flags can hide that a result in them has changed. */
    open = spares_flags ? units_without(open, layout_of(executor)->flags) : open;
    find_reads(executor, units_without(open, hints->likely));
}

void executor_observe(Executor *executor, const Bytes *instruction, const Hints *hints,
                      Effects *effects) {
    /* The first two states have the same pointers. */
    enum { SHARING_PAGES = 2, FEW_STATES = 2 };
    Trial *trial = &executor->trial;
    StepKind kind = load(executor, instruction);
    *effects = (Effects){kind == STEP_UNDEFINED ? EXECUTION_UNDEFINED : EXECUTION_NONE};
    if (kind == STEP_UNDEFINED || kind == STEP_LOST) {
        trial_end(trial);
        return;
    }
    executor->effects = effects;
    executor->next = platform_entry(executor->platform) + instruction->size;
    executor->is_erratic = false;
    effects->watched = layout_of(executor)->units;
    size_t wanted = hints->is_settled ? FEW_STATES : STATE_COUNT;
    for (size_t number = 0; number < STATE_COUNT && wanted; number++) {
        kind = number ? begin(executor, number) : kind;
        if (kind == STEP_RAN)
            observe_state(executor, hints, number % 2);
        wanted -= kind == STEP_RAN;
        if (kind != STEP_RAN || number + 1 >= SHARING_PAGES)
            trial_end(trial);
    }
    trial_end(trial);
    if (executor->is_erratic || machine_is_lost(trial->machine))
        *effects = (Effects){EXECUTION_NONE};
}
