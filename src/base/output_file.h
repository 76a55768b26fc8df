/* The one writer of users' files. A file replaces the old one whole, or not at all. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Follows links, and keeps the old file's permissions. A device, a pipe or a descriptor such as
 * /dev/stdout cannot be replaced, and is written to. An error's message has no full stop. */
bool output_file_write(const char *path, const void *data, size_t size, GError **error);
