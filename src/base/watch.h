/* Watching a child and all that it started, to tell its own trouble from the machine's.
 * Without /proc, a watch is only a clock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { WATCH_MILLISECONDS = 50 };

typedef struct {
    pid_t pid;
    /* The time that they had: without their waits for a core or a disk, and without the time for
     * which Teasel was suspended. The owner may set it back to 0. */
    double seconds;
    size_t resident_bytes;
    bool is_stopped; /* one of them is, by a signal */
    double cpu_seconds;
    double last_look;
} Watch;

Watch watch_begin(pid_t pid);

/* Brings the watch up to date. */
void watch_look(Watch *watch);

/* The same, but at most once in WATCH_MILLISECONDS, which is how often it should be called. */
void watch_glance(Watch *watch);

/* Whether one is stopped, and they have had so long that this is more than a pause. */
bool watch_sees_halt(const Watch *watch);
