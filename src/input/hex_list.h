/* Lists of inputs as users write them. */
#pragma once

#include "base/bytes.h"

/* Appends the Bytes of each line of a file, or of standard input for "-". Blank lines and comments
 * are skipped. */
bool hex_list_read(const char *path, GArray *inputs, GError **error);
