/* Lists of inputs as users paste them. Each line must fit one form: hex, a literal, directives, a
 * dump, a listing, or a comment. */
#pragma once

#include "input/corpus.h"
#include "input/hex.h"

/* Adds the inputs of a text as text_file_read() gives it, which loses its colours in place. An
 * error names `source` and the line, unless `source` is NULL. */
bool hex_list_parse(const Notation *notation, char *text, const char *source, Corpus *corpus,
                    GError **error);
