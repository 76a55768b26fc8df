#pragma once

#include "cli/options.h"

extern const Command list_command;
extern const Command check_command;
extern const Command map_command;
extern const Command run_command;
extern const Command show_command;
extern const Command report_command;
extern const Command export_command;
extern const Command diff_command;
extern const Command merge_command;
extern const Command submit_command;
extern const Command add_command;
extern const Command remove_command;

/* In the order of the help, and then NULL. */
extern const Command *const commands[];

/* NULL for an unknown name. */
const Command *command_named(const char *name);

/* Checks the options of `run` as that command would, and runs nothing. */
void run_rehearse(int argc, char **argv);
