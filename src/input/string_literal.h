/* A string of Python or C, whose characters and escapes are bytes. */
#pragma once

#include "input/hex.h"

/* The closing quote of the string that opens at `quote`; NULL if its line has none. */
const char *string_literal_end(const char *quote);

/* `body` is what stands between the quotes. Python ends a \x after two digits, and C never. */
bool string_literal_parse(const char *body, bool is_python, Bytes *bytes, GError **error);
