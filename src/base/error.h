/* Parsers and loaders return a GError. Trouble that no caller can mend goes to die(). */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { EXIT_BLAMED = 1, EXIT_TROUBLE = 2 };

/* Sets *error and returns false, so that a caller can `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the message and exits with EXIT_TROUBLE. Safe from any thread. */
_Noreturn void die(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* die() skips atexit(), since other threads still run. This sets the one action that it takes. */
void before_dying(void (*action)(void));

/* Dies with the error's message, if there is an error. */
void die_on(const GError *error);

/* Tells the user something on standard error. */
void note(const char *format, ...) G_GNUC_PRINTF(1, 2);

void note_once(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Tells of a mistake in the user's set-up that the command can go on with, and only once. */
void warning(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Tells of them all again, after output that has pushed them out of sight. */
void warnings_repeat(void);

/* Flushes standard output. Returns 0, or the errno of its first failure, which stdio forgets. */
int flush_output(void);
