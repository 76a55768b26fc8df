/* Child processes. Each leads a process group of its own, so that Ctrl-C reaches only Teasel and
 * one signal ends all that a child started. Each dies with the thread that started it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

enum { PROCESS_MAX_FILES = 5, PROCESS_NO_FILE = -1 };

/* The child's descriptor i is files[i], or /dev/null for PROCESS_NO_FILE. argv[0] is a path.
 * The child speaks English: its locale is C. */
pid_t process_start(const char *const *argv, const int *files, int file_count);

/* Kills the child's group, and returns the child's wait status. */
int process_end(pid_t pid);

typedef struct {
    int status; /* as from waitpid() */
    bool timed_out;
} ProcessResult;

/* Runs a command to its end. `output` gets its standard output and standard error. */
ProcessResult process_run(const char *const *argv, double timeout_seconds, GString *output);

/* "signal 11 (Segmentation fault)" or "exit status 1". */
char *process_describe(int status);

/* User and system time of Teasel and of every child that has ended. */
double process_cpu_seconds(void);

double wall_seconds(void);
