/* The one reader of users' text files. */
#pragma once

#include <glib.h>

/* Reads a file, or standard input for "-", as UTF-8 with "\n" line ends, whether it was saved
 * with CRLF, CR, a byte-order mark or as UTF-16. Refuses more than `limit` bytes. */
char *text_file_read(const char *path, size_t limit, GError **error);

/* Splits at any of `separators`, and drops the empty pieces. A NULL text has no pieces. */
char **split_at(const char *text, const char *separators);

static inline char **split_words(const char *text) {
    return split_at(text, " \t");
}
