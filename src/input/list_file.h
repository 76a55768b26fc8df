/* A hex list in a file, and what to do with a file that is none. */
#pragma once

#include "input/corpus.h"
#include "input/hex.h"

/* "-" is standard input. */
bool list_file_read(const char *path, const Notation *notation, Corpus *corpus, GError **error);
