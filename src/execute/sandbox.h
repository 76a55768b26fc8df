/* A process whose system calls wait for this one's answer. The thread that starts it must outlive
 * it. */
#pragma once

#include "base/scratch.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 while none runs */
    int listener;
    Scratch log;
    bool is_sealed; /* from now on, no call is carried out */
    uint64_t held;  /* the id of the call in which it waits */
} Sandbox;

/* `command` is an emulator or the stub itself, and gets `memory` as SANDBOX_MEMORY_FD. */
bool sandbox_start(Sandbox *sandbox, char *const *command, bool is_native, int memory);

/* Lets it run until it makes a call while *is_waiting is set, and holds it there. Returns false if
 * it dies, loops, or makes another call although it is sealed. */
bool sandbox_await(Sandbox *sandbox, const volatile uint8_t *is_waiting);

/* Ends the held call, without carrying it out. */
void sandbox_release(const Sandbox *sandbox);

/* Kills it. Returns what it printed, or else how it ended. */
char *sandbox_end(Sandbox *sandbox);
