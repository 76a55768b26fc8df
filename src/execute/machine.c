#include "execute/machine.h"

#include "base/error.h"
#include "base/hash_set.h"
#include "execute/frame.h"
#include "execute/sandbox.h"
#include "worker/sandbox_protocol.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A fresh sandbox gives back the pages that instructions have used. */
enum { MOST_PAGES = 1 << 14 };

typedef struct {
    bool exists;
    Frame frame; /* with a stack of its own, which each step starts from */
    Layout layout;
} Mode;

struct Machine {
    const Platform *platform;
    Sandbox sandbox;
    uint8_t *memory; /* from the platform's `lowest` */
    bool is_lost;
    HashSet used_pages;
    size_t found[MAX_AREAS];
    Mode modes[MAX_MODES];
};

static size_t memory_size(const Platform *platform) {
    return platform->control + STUB_OFFSET - platform->lowest;
}

static uint8_t *memory_at(const Machine *machine, uint64_t address) {
    return machine->memory + (address - machine->platform->lowest);
}

static uint8_t *mail(const Machine *machine, size_t word) {
    return memory_at(machine, machine->platform->control + word * machine->platform->word);
}

static void post(const Machine *machine, size_t word, uint64_t value) {
    platform_put(machine->platform, mail(machine, word), machine->platform->word, value);
}

static uint64_t posted(const Machine *machine, size_t word) {
    return platform_word(machine->platform, mail(machine, word));
}

/* Returns false if the call fails. A sigreturn has no result. */
static bool make_call(Machine *machine, SystemCall call, uint64_t first, uint64_t second,
                      uint64_t third) {
    enum { SIGNAL_SET_BYTES = 8 };
    const uint64_t words[] = {
        0, machine->platform->calls[call], first, second, third, SIGNAL_SET_BYTES, 0, SANDBOX_MARK};
    if (machine->is_lost)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        post(machine, i, words[i]);
    post(machine, MAIL_RESULT, 0);
    post(machine, MAIL_CONTEXT, 0);
    sandbox_release(&machine->sandbox);
    machine->is_lost = !sandbox_await(&machine->sandbox, mail(machine, MAIL_WAITING));
    return !machine->is_lost && !posted(machine, MAIL_RESULT);
}

static void protect(Machine *machine, uint64_t start, uint64_t size, int protection) {
    machine->is_lost |= !make_call(machine, CALL_MPROTECT, start, size, (uint64_t)protection);
}

/* Returns false if the stub tells of no frame on its stack. */
static bool take_frame(Machine *machine, Frame *frame) {
    uint64_t stack = machine->platform->control + STACK_OFFSET;
    *frame = (Frame){machine->platform, memory_at(machine, stack),
                     posted(machine, MAIL_STACK) - stack, posted(machine, MAIL_CONTEXT) - stack};
    machine->is_lost |= frame->start > frame->context || frame->context >= STACK_BYTES ||
                        posted(machine, MAIL_SIGINFO) - stack > STACK_BYTES - sizeof(siginfo_t) ||
                        !frame_area(frame, &machine->platform->pc, 0);
    return !machine->is_lost;
}

static void copy_frame(Frame *to, const Frame *from) {
    *to = (Frame){from->platform, to->stack, from->start, from->context};
    memcpy(to->stack + to->start, from->stack + from->start, STACK_BYTES - from->start);
}

/* A copy of the mode's frame on the stub's stack, which leads to `pc`. */
static Frame lay_frame(const Machine *machine, const Mode *mode, uint64_t pc) {
    const Platform *platform = machine->platform;
    Frame frame = {.stack = memory_at(machine, platform->control + STACK_OFFSET)};
    copy_frame(&frame, &mode->frame);
    platform_put(platform, frame_area(&frame, &platform->pc, 0), platform->word, pc);
    for (const Area *area = platform->areas; area < platform->areas + platform->area_count;
         area++) {
        uint8_t *place = area->set.size ? frame_area(&frame, area, 0) : NULL;
        for (size_t i = 0; place && i < area->set.size; i++)
            place[i] |= area->set.at[i];
    }
    return frame;
}

/* Returns from the frame, and replaces it with the next. */
static Step resume(Machine *machine, Frame *frame, uint64_t pc) {
    enum { CODE_OFFSET = 8 };
    const Platform *platform = machine->platform;
    post(machine, MAIL_STACK,
         platform->control + STACK_OFFSET + frame->start + platform->return_offset);
    make_call(machine, CALL_SIGRETURN, 0, 0, 0);
    if (machine->is_lost || !take_frame(machine, frame))
        return (Step){STEP_LOST};
    const uint8_t *info = memory_at(machine, posted(machine, MAIL_SIGINFO));
    size_t low_byte = platform->big_endian ? 3 : 0;
    int signal_number = info[low_byte];
    int code = info[CODE_OFFSET + low_byte];
    Step step = {STEP_RAN, platform_word(platform, frame_area(frame, &platform->pc, 0)),
                 platform_word(platform, info + CODE_OFFSET + platform->word)};
    /* A processor that single-steps a repeated instruction stays at it. */
    if (step.pc != pc || (signal_number == SIGTRAP && code == TRAP_TRACE))
        return step;
    if (signal_number == SIGSEGV && (code == SEGV_ACCERR || code == SEGV_MAPERR))
        step.kind = STEP_NEEDS_PAGE;
    else
        step.kind = signal_number == SIGILL && code != ILL_PRVOPC && code != ILL_PRVREG
                        ? STEP_UNDEFINED
                        : STEP_FAULTED;
    return step;
}

/* An emulator forgets what it has translated once the page could be written. */
static void put_code(Machine *machine, const Bytes *code) {
    const Platform *platform = machine->platform;
    uint8_t *start = memory_at(machine, platform_entry(platform));
    for (size_t i = 0; i < 2UL * MAX_BYTES; i++)
        start[i] = i < code->size ? code->at[i]
                                  : platform->trap.at[(i - code->size) % platform->trap.size];
    if (platform->is_native)
        return;
    protect(machine, platform->code, PAGE_BYTES, PROT_READ | PROT_WRITE);
    protect(machine, platform->code, PAGE_BYTES, PROT_READ | PROT_EXEC);
}

/* Runs code from the frame of the first mode, and makes the result that of `mode`. */
static bool prepare_mode(Machine *machine, const Bytes *code, Mode *mode, const Area *sought) {
    uint64_t pc = platform_entry(machine->platform);
    uint64_t end = pc + code->size;
    put_code(machine, code);
    for (const Mode *from = machine->modes; pc != end; from = mode) {
        Frame frame = lay_frame(machine, from, pc);
        Step step = resume(machine, &frame, pc);
        if (step.kind != STEP_RAN || step.pc <= pc || step.pc > end)
            return false;
        if (sought)
            machine->found[sought - machine->platform->areas] =
                frame_find_ones(&frame, &from->frame, sought->size);
        copy_frame(&mode->frame, &frame);
        pc = step.pc;
    }
    return true;
}

static void lay_out(Machine *machine, Mode *mode) {
    const Platform *platform = machine->platform;
    Layout *layout = &mode->layout;
    *layout = (Layout){0};
    for (size_t a = 0; a < platform->area_count; a++) {
        const Area *area = &platform->areas[a];
        if (!frame_area(&mode->frame, area, machine->found[a]) ||
            layout->count + area->units->len > MAX_SLOTS ||
            layout->bytes + area->units->len * area->size > STATE_BYTES)
            continue;
        for (size_t i = 0; i < area->units->len; i++, layout->bytes += area->size) {
            size_t unit = area->units->data[i];
            bool is_first = unit != NO_UNIT && !has_unit(layout->units, unit);
            layout->slots[layout->count++] = (Slot){area, unit, layout->bytes, is_first};
            if (is_first)
                layout->units = units_or(layout->units, only_unit(unit));
            if (is_first && area->holds == HOLDS_FLAGS)
                layout->flags = units_or(layout->flags, only_unit(unit));
        }
    }
}

static void find_modes(Machine *machine) {
    const Platform *platform = machine->platform;
    Mode *first = machine->modes;
    for (size_t m = 0; m < platform->mode_count; m++) {
        Mode *mode = &machine->modes[m];
        mode->exists = prepare_mode(machine, &platform->modes[m], mode, NULL);
        for (size_t a = 0; mode == first && a < platform->area_count; a++)
            prepare_mode(machine, &platform->areas[a].find, first, &platform->areas[a]);
        if (mode->exists)
            lay_out(machine, mode);
    }
}

static bool catch_signals(Machine *machine) {
    enum { RESTORER = 0x04000000, SPARE_WORD = 2 * MAIL_WORDS };
    static const int signals[] = {SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV};
    const Platform *platform = machine->platform;
    uint64_t spare = platform->control + SPARE_WORD * platform->word;
    post(machine, SPARE_WORD, platform->control + STACK_OFFSET);
    post(machine, SPARE_WORD + 2, STACK_BYTES);
    bool is_caught = make_call(machine, CALL_SIGALTSTACK, spare, 0, 0);
    post(machine, SPARE_WORD, platform->control + STUB_OFFSET);
    post(machine, SPARE_WORD + 1, SA_SIGINFO | SA_ONSTACK | RESTORER);
    post(machine, SPARE_WORD + 2, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        is_caught &= make_call(machine, CALL_SIGACTION, (uint64_t)signals[i], spare, 0);
    return is_caught;
}

/* The stub traps when it is told call 0, and so gives the first frame. */
static bool take_first_frame(Machine *machine) {
    post(machine, MAIL_WAITING, 0);
    post(machine, MAIL_CALL, 0);
    sandbox_release(&machine->sandbox);
    machine->is_lost = !sandbox_await(&machine->sandbox, mail(machine, MAIL_WAITING));
    Frame frame;
    if (!take_frame(machine, &frame))
        return false;
    copy_frame(&machine->modes[0].frame, &frame);
    return true;
}

static bool set_up(Machine *machine) {
    enum { MOST_FILES = 16 };
    const Platform *platform = machine->platform;
    machine->is_lost = !sandbox_await(&machine->sandbox, mail(machine, MAIL_WAITING));
    if (!catch_signals(machine))
        return false;
    for (uint64_t file = 0; file < MOST_FILES; file++)
        make_call(machine, CALL_CLOSE, file, 0, 0);
    for (size_t i = 0; i < PAGE_BYTES; i++)
        memory_at(machine, platform->code)[i] = platform->trap.at[i % platform->trap.size];
    protect(machine, platform->lowest, platform->control - platform->lowest, PROT_NONE);
    protect(machine, platform->code, PAGE_BYTES, PROT_READ | PROT_EXEC);
    if (machine->is_lost || !take_first_frame(machine))
        return false;
    machine->sandbox.is_sealed = true;
    find_modes(machine);
    return !machine->is_lost && machine->modes[0].exists;
}

static char *stop(Machine *machine) {
    char *words = sandbox_end(&machine->sandbox);
    munmap(machine->memory, memory_size(machine->platform));
    hash_set_clear(&machine->used_pages);
    return words;
}

bool machine_start(Machine *machine, GError **error) {
    const Platform *platform = machine->platform;
    if (machine->sandbox.pid)
        return true;
    int memory = memfd_create("teasel-sandbox", MFD_CLOEXEC);
    machine->memory = MAP_FAILED;
    if (memory >= 0 && ftruncate(memory, (off_t)memory_size(platform)) == 0)
        machine->memory =
            mmap(NULL, memory_size(platform), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (machine->memory == MAP_FAILED)
        die("cannot reserve %zu MiB of addresses for --execute: %s. Raise `ulimit -f` and `ulimit "
            "-v`.",
            memory_size(platform) >> 20, g_strerror(errno));
    bool has_started = sandbox_start(&machine->sandbox, (char **)platform->command->pdata,
                                     platform->is_native, memory);
    close(memory);
    if (has_started && set_up(machine))
        return true;
    g_autofree char *words = stop(machine);
    return fail(error, "the sandbox for --execute cannot start: %s. Leave out --execute.", words);
}

Machine *machine_new(const Platform *platform) {
    Machine *machine = g_new0(Machine, 1);
    machine->platform = platform;
    for (size_t m = 0; m < MAX_MODES; m++)
        machine->modes[m].frame.stack = g_malloc0(STACK_BYTES);
    return machine;
}

void machine_free(Machine *machine) {
    if (machine->sandbox.pid)
        g_free(stop(machine));
    for (size_t m = 0; m < MAX_MODES; m++)
        g_free(machine->modes[m].frame.stack);
    g_free(machine);
}

const Layout *machine_layout(const Machine *machine, size_t mode) {
    return machine->modes[mode].exists ? &machine->modes[mode].layout : NULL;
}

void machine_load(Machine *machine, const Bytes *instruction) {
    if (machine->sandbox.pid && (machine->is_lost || machine->used_pages.count > MOST_PAGES))
        g_free(stop(machine));
    g_autoptr(GError) error = NULL;
    if (!machine_start(machine, NULL))
        machine_start(machine, &error);
    die_on(error);
    put_code(machine, instruction);
}

static void put_register(uint8_t *place, const Area *area, const uint8_t *value) {
    if (!area->bits.size)
        memcpy(place, value, area->size);
    for (size_t i = 0; i < area->bits.size; i++)
        place[i] = (place[i] & ~area->bits.at[i]) | (value[i] & area->bits.at[i]);
}

static void take_register(const uint8_t *place, const Area *area, uint8_t *value) {
    memcpy(value, place, area->size);
    for (size_t i = 0; i < area->bits.size; i++)
        value[i] &= area->bits.at[i];
}

static uint8_t *area_in(const Machine *machine, const Frame *frame, const Area *area) {
    return frame_area(frame, area, machine->found[area - machine->platform->areas]);
}

/* A stack's registers keep the names that they had before the step. Those that the frame has lost
 * count as unchanged. */
static void take_state(const Machine *machine, const Mode *mode, const Frame *frame,
                       const State *before, State *after) {
    const Layout *layout = &mode->layout;
    for (const Slot *slot = layout->slots; slot < layout->slots + layout->count;) {
        const Area *area = slot->area;
        const uint8_t *place = area_in(machine, frame, area);
        size_t count = area->units->len;
        size_t turn = (count + frame_top(&mode->frame, area) - frame_top(frame, area)) % count;
        for (size_t i = 0; i < count; i++, slot++)
            take_register(place ? place + (i + turn < count ? i + turn : i + turn - count) *
                                              area->stride
                                : before->at + slot->offset,
                          area, after->at + slot->offset);
    }
}

Step machine_step(Machine *machine, size_t mode, const State *before, State *after) {
    const Mode *from = &machine->modes[mode];
    const Layout *layout = &from->layout;
    uint64_t pc = platform_entry(machine->platform);
    if (machine->is_lost)
        return (Step){STEP_LOST};
    Frame frame = lay_frame(machine, from, pc);
    for (const Slot *slot = layout->slots; slot < layout->slots + layout->count;) {
        const Area *area = slot->area;
        uint8_t *place = area_in(machine, &frame, area);
        for (size_t i = 0; i < area->units->len; i++, slot++)
            if (area->holds != HOLDS_STATUS)
                put_register(place + i * area->stride, area, before->at + slot->offset);
    }
    Step step = resume(machine, &frame, pc);
    if (step.kind == STEP_RAN)
        take_state(machine, from, &frame, before, after);
    return step;
}

uint8_t *machine_page(Machine *machine, uint64_t address) {
    const Platform *platform = machine->platform;
    if (address < platform->lowest || address >= platform->control || address == platform->code)
        return NULL;
    hash_set_add(&machine->used_pages, hash_pair(address, 0));
    return memory_at(machine, address);
}

void machine_protect(Machine *machine, uint64_t page, PageAccess access) {
    static const int protections[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
    protect(machine, page, PAGE_BYTES, protections[access]);
}

bool machine_is_lost(const Machine *machine) {
    return machine->is_lost;
}
