/* Which sections, keys and fixed words an architecture's file may hold. */
#pragma once

#include "base/ini_file.h"

/* Fails at the first that it may not, naming the place. `path` is the file that was read first. */
bool schema_check(IniFile *file, const char *path, GError **error);
