/* The text of --help, and the parts that the man page and the completions share with it. */
#pragma once

#include "cli/command.h"

#include <stdio.h>

/* `commands` ends with NULL. */
void help_print_overview(const Command *const *commands, FILE *out);
void help_print_command(const Command *command, const GPtrArray *options);

/* The first sentence about a command, without its full stop. */
char *help_summary(const Command *command);

/* A command's examples, ready to paste. */
char *help_examples(const Command *command);
