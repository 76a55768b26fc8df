#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static void (*_Atomic cleanup)(void);
static GQueue warnings;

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

static void print_warning(void *message, void *unused G_GNUC_UNUSED) {
    bool has_colour = isatty(STDERR_FILENO) && !g_getenv("NO_COLOR");
    note("%swarning:%s %s", has_colour ? "\033[1;33m" : "", has_colour ? "\033[0m" : "",
         (const char *)message);
}

/* Returns the message if it is new, and else NULL. */
static const char *first_telling(const char *format, va_list arguments) {
    G_LOCK_DEFINE_STATIC(told);
    static GHashTable *told;
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    const char *kept = g_intern_string(message);
    G_LOCK(told);
    told = told ? told : g_hash_table_new(NULL, NULL);
    bool is_new = g_hash_table_add(told, (void *)kept);
    G_UNLOCK(told);
    return is_new ? kept : NULL;
}

void note_once(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = first_telling(format, arguments);
    va_end(arguments);
    if (message)
        note("%s", message);
}

void warning(const char *format, ...) {
    G_LOCK_DEFINE_STATIC(warnings);
    va_list arguments;
    va_start(arguments, format);
    const char *message = first_telling(format, arguments);
    va_end(arguments);
    if (!message)
        return;
    print_warning((void *)message, NULL);
    G_LOCK(warnings);
    g_queue_push_tail(&warnings, (void *)message);
    G_UNLOCK(warnings);
}

int flush_output(void) {
    static int first_error;
    if ((fflush(stdout) != 0 || ferror(stdout)) && !first_error)
        first_error = errno ? errno : EIO;
    return first_error;
}

void warnings_repeat(void) {
    flush_output();
    g_queue_foreach(&warnings, print_warning, NULL);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}
