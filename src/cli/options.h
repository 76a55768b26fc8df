/* Command-line options. Each stands in its command's table, beside its help. The man page and the
 * shells' completions come from those tables too. */
#pragma once

#include "cli/command.h"

#include <stdint.h>

/* `tables` ends with NULL. Returns the operands, which end with NULL too, and of which there may be
 * from `fewest` to `most`. Prints the help and exits for --help. */
char **options_parse(const Command *command, const Option *const *tables, int argc, char **argv,
                     int fewest, int most);

typedef void (*OptionsReader)(const Command *command, const GPtrArray *options);

/* Only a command knows its tables. This starts it, gives them to `reader` in place of parsing, and
 * ends the process. */
_Noreturn void options_show_to(OptionsReader reader, const Command *command);

/* These read an option's value, or give `fallback` if it is NULL. `name` has its dashes. */
uint64_t option_integer(const char *name, const char *value, uint64_t least, uint64_t most,
                        uint64_t fallback);
double option_seconds(const char *name, const char *value, double fallback);

void option_require(const Command *command, const char *name, const char *value);

/* Returns `status`, or dies if standard output could not be written. */
int status_after_output(int status);
