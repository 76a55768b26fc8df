/* An external command while it runs: lines go in, lines come out, and nothing survives its end. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

enum { COMMAND_LINE_LIMIT = 16 << 20 };

typedef struct {
    pid_t pid; /* 0 while it does not run */
    int input, output, errors;
    GString *unsent;
    GPtrArray *lines;    /* whole lines that it wrote, as GStrings, each cut to `kept_of_a_line` */
    GString *partial;    /* the line that it is writing */
    size_t partial_size; /* before the cut */
    GString *complaints; /* the start of its standard error */
    size_t kept_of_a_line;
} ShellCommand;

typedef enum { COMMAND_RUNS, COMMAND_ENDED, COMMAND_UNWANTED } CommandState;

/* `command` is zeroed or ended. */
void command_start(ShellCommand *command, const char *shell_text, size_t kept_of_a_line);

/* Waits briefly, and moves what it can in both directions. The command is unwanted once
 * `watched` can be read; -1 watches nothing. */
CommandState command_pump(ShellCommand *command, int watched);

void command_close_input(ShellCommand *command);

/* Kills the command and all that it started, and returns its wait status. What it wrote stays. */
int command_end(ShellCommand *command);
