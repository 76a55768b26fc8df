/* What stands between the brackets of a list, when that is numbers. */
#pragma once

#include "input/hex.h"

/* `text` has no comment. In code, digits without 0x are decimal; elsewhere they may be plain hex.
 * `element_size` is 0 if no type says it. */
bool number_list_parse(const Notation *notation, const char *text, bool is_code,
                       unsigned element_size, Bytes *input, GError **error);
