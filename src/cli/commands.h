/* The list of all commands. */
#pragma once

#include "cli/command.h"

/* In the order of the help, and then NULL. */
extern const Command *const commands[];

/* NULL for an unknown name. */
const Command *command_named(const char *name);
