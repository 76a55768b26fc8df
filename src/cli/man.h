/* The commands' help as roff, for the man page. */
#pragma once

/* Returns the exit status. */
int man_print_commands(void);
