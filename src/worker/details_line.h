/* An instruction's details as a worker sends them, and as stored answers keep them: one line of
 * words, each a letter and its values between colons. docs/formats.md lists them. */
#pragma once

#include <stddef.h>

enum { DETAILS_LINE_LIMIT = 2048 };

/* What has been told since the last call. It lasts until more is told. */
const char *details_line_take(void);
