/* One thread's sandboxed processor. It runs one instruction from a given state, and gives the state
 * after it.
 *
 * The stub's stack for signals is shared memory. A step writes a signal's frame there, and has the
 * stub return from that signal. Traps surround the instruction, so the next frame holds its result.
 */
#pragma once

#include "execute/platform.h"

enum { STATE_BYTES = 4096, MAX_SLOTS = 256 };

/* The registers' values, one after another. */
typedef struct {
    uint8_t at[STATE_BYTES];
} State;

/* A register, or a part of one that lies apart from the rest. */
typedef struct {
    const Area *area;
    size_t unit;   /* or NO_UNIT */
    size_t offset; /* in a State */
    bool is_first; /* of its unit's parts */
} Slot;

/* The registers that one mode has. */
typedef struct {
    Slot slots[MAX_SLOTS];
    size_t count;
    size_t bytes;
    UnitSet units;
    UnitSet flags; /* those of them that hold flags */
} Layout;

typedef enum {
    STEP_RAN,
    STEP_UNDEFINED,
    STEP_NEEDS_PAGE, /* it faulted on `address` */
    STEP_FAULTED,    /* in another way, as for privilege or a division by zero */
    STEP_LOST,       /* it looped, called the system or ended the emulator */
} StepKind;

typedef struct {
    StepKind kind;
    uint64_t pc;
    uint64_t address;
} Step;

typedef enum { PAGE_ABSENT, PAGE_READABLE, PAGE_WRITABLE } PageAccess;

typedef struct Machine Machine;

/* Starts no process yet. */
Machine *machine_new(const Platform *platform);
void machine_free(Machine *machine);

/* Starts the sandbox, unless it runs. */
bool machine_start(Machine *machine, GError **error);

/* NULL for a mode that the processor lacks. */
const Layout *machine_layout(const Machine *machine, size_t mode);

/* Puts the instruction at the platform's `code`. It starts the sandbox again if a step was lost. */
void machine_load(Machine *machine, const Bytes *instruction);

Step machine_step(Machine *machine, size_t mode, const State *before, State *after);

/* The contents of the page that starts at `address`; NULL if instructions cannot be given it. */
uint8_t *machine_page(Machine *machine, uint64_t address);

/* All pages are absent at first, and must be so again before the next instruction is loaded. */
void machine_protect(Machine *machine, uint64_t page, PageAccess access);

/* Whether a step was lost since the instruction was loaded. */
bool machine_is_lost(const Machine *machine);
