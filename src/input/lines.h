/* The lines of a paste, and their comments. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Far more than a listing's line with a C++ symbol in it. */
enum { LINE_LIMIT = 1 << 16 };

/* A copy of the rest of the line, without its outer blanks. */
char *line_at(const char *at);

/* The start of the next line, or the end of the text. */
const char *line_after(const char *at);

/* The size of the comment that starts here; 0 if none does. `start` is at or before the start of
 * its line. */
size_t comment_size(const char *start, const char *at);

/* A copy without comments and outer blanks. */
char *line_without_comments(const char *line);

/* Whether it has only comments, or a spreadsheet's empty cells. */
bool line_is_empty(const char *line);
