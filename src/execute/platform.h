/* How to run an architecture's instructions, from the [execute] and [frame] sections of its file.
 * docs/architectures.md explains the keys. Threads share it, read-only. */
#pragma once

#include "base/pattern.h"
#include "base/scratch.h"
#include "isa/units.h"
#include "oracle/assembler.h"

enum { PAGE_BYTES = 4096, MAX_AREAS = 16, MAX_MODES = 2, NO_UNIT = MAX_UNITS };

/* From `control`: the mailbox, the stack for signals, and the stub. */
enum { STACK_OFFSET = PAGE_BYTES, STACK_BYTES = 1 << 16, STUB_OFFSET = STACK_OFFSET + STACK_BYTES };

/* The words through which the stub is told a system call, and tells of a signal. */
typedef enum {
    MAIL_WAITING,
    MAIL_CALL,
    MAIL_ARGUMENTS,
    MAIL_STACK = MAIL_ARGUMENTS + 6,
    MAIL_RESULT,
    MAIL_SIGINFO,
    MAIL_CONTEXT,
    MAIL_WORDS,
} MailWord;

typedef enum {
    CALL_MMAP,
    CALL_MPROTECT,
    CALL_SIGACTION,
    CALL_SIGALTSTACK,
    CALL_SIGRETURN,
    CALL_CLOSE,
    CALLS,
} SystemCall;

/* What is put into a register before a step. Nothing is put into a status register. */
typedef enum { HOLDS_INTEGERS, HOLDS_VECTORS, HOLDS_MASKS, HOLDS_FLAGS, HOLDS_STATUS } Contents;

/* Registers of one size that lie in a row in a signal's frame. */
typedef struct {
    GByteArray *units; /* NO_UNIT for one that is only watched */
    Contents holds;
    size_t size;
    size_t stride;
    size_t at;      /* from the context, from where `pointer` points, or from `magic` */
    size_t pointer; /* where in the context a word lies; 0 for none */
    Bytes magic;
    Bytes find;   /* an instruction that fills its first register with ones */
    Bytes bits;   /* those that belong to a register; empty for all */
    Bytes set;    /* others, that are set before each step */
    size_t top;   /* where a byte lies that holds the top of its stack; counted as `at` is */
    uint8_t tops; /* that field's bits; 0 if it is no stack */
} Area;

typedef struct {
    bool big_endian;
    size_t word;
    /* Memory from `lowest` up to `control` is there for instructions to use. */
    uint64_t lowest;
    uint64_t pointers;
    uint64_t code;
    uint64_t control;
    uint64_t calls[CALLS];
    uint64_t return_offset; /* from a handler's stack pointer to that of its sigreturn */
    Area pc;
    Area areas[MAX_AREAS];
    size_t area_count;
    Bytes trap;
    Bytes modes[MAX_MODES]; /* code that leads from the first state to another */
    size_t mode_count;
    Pattern *never;
    bool is_native;
    GPtrArray *command;
    char *version; /* of the emulator; NULL if the host's processor runs the code */
    char *name;    /* likewise, and short: "qemu-arm 7.2.22" */
    Scratch program;
} Platform;

/* The error says what to install, if that is the trouble. */
Platform *platform_load(const Isa *isa, const Units *units, GError **error);
void platform_free(Platform *platform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Platform, platform_free)

uint64_t platform_word(const Platform *platform, const uint8_t *place);
void platform_put(const Platform *platform, uint8_t *place, size_t size, uint64_t value);

/* Where the tested instruction lies. */
static inline uint64_t platform_entry(const Platform *platform) {
    return platform->code + PAGE_BYTES / 2;
}
