/* Lists of registers' names in an architecture's file. A name may hold one range: r{8-15}d. */
#pragma once

#include "base/ini_file.h"

/* The names of `list`, which is the key or the value of `entry`. NULL after an error. */
GPtrArray *names_expand(const IniEntry *entry, const char *list, GError **error);
