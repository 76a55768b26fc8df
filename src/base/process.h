/* Child processes. Each leads a process group of its own, so that Ctrl-C reaches only Teasel and
 * one signal ends all that a child started. Each dies with the thread that started it, and its
 * group dies with Teasel. */
#pragma once

#include "base/clock.h"

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

enum {
    PROCESS_MAX_FILES = 5,
    PROCESS_NO_FILE = -1,
    PROCESS_LIFELINE_FD = PROCESS_MAX_FILES, /* a group that closes it may outlive Teasel */
    PROCESS_MOST_TRIES = 6,                  /* of work whose process is killed from outside */
};

/* Mends what this process may have inherited: closed standard files, and signals that would end it
 * without a word or lose its children's statuses. */
void process_prepare_self(void);

/* The child's descriptor i is files[i], or /dev/null for PROCESS_NO_FILE. argv[0] is a path.
 * The child speaks English: its locale is C. It leaves no core file. */
pid_t process_start(const char *const *argv, const int *files, int file_count);

/* Leaves the child to be collected by process_end(). */
bool process_has_ended(pid_t pid);

/* Kills the child's group, and returns the child's wait status. */
int process_end(pid_t pid);

/* Whether the status is that of a signal which people and the OOM killer send, and faults do not.
 */
bool process_was_killed(int status);

typedef struct {
    int status; /* as from waitpid() */
    bool timed_out;
} ProcessResult;

/* Runs a command to its end, and again if it is killed or stopped from outside. `output` gets its
 * standard output and standard error. The time is that of a Watch, and is up once a stop is due. */
ProcessResult process_run(const char *const *argv, double timeout_seconds, GString *output);

/* For a process that was killed or stopped PROCESS_MOST_TRIES times. `what` names it. */
_Noreturn void process_die_disturbed(const char *what);

/* "signal 11 (Segmentation fault)" or "exit status 1". */
char *process_describe(int status);

/* User and system time of Teasel and of every child that has ended. */
double process_cpu_seconds(void);
