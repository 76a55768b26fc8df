/* The folders that an architecture's `dialect` key names. */
#pragma once

#include "isa/isa.h"

/* Their paths, in order; NULL if one is absent. A user's architecture may bring its dialect along,
 * in a folder beside its file. */
GPtrArray *dialect_folders(const Isa *isa, GError **error);

/* Whether only the first release read a file of this name. */
bool dialect_file_is_retired(const char *name);
