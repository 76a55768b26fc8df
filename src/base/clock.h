#pragma once

#include <glib.h>

/* It never goes back, and only differences mean anything. */
static inline double wall_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
