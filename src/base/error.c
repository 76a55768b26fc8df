#include "base/error.h"

#include <stdio.h>
#include <unistd.h>

static void (*_Atomic cleanup)(void);

bool fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("teasel"), 1, format, arguments));
    va_end(arguments);
    return false;
}

static void print_message(const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    const char *clear_progress_line = isatty(STDERR_FILENO) ? "\r\033[K" : "";
    fprintf(stderr, "%steasel: %s\n", clear_progress_line, message);
}

void die(const char *format, ...) {
    /* Never unlocked: when several threads meet the same trouble, one of them reports it. */
    static GMutex dying;
    g_mutex_lock(&dying);
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    if (cleanup)
        cleanup();
    _exit(EXIT_TROUBLE);
}

void before_dying(void (*action)(void)) {
    cleanup = action;
}

void die_on(const GError *error) {
    if (error)
        die("%s", error->message);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}
