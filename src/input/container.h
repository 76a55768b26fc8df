/* The kinds of file that hold code among other things. */
#pragma once

#include <glib.h>

/* Such as "a PE file", by the file's first bytes; NULL for any other file. */
const char *container_kind(const GString *contents);
