/* The one reader of users' text files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads a file, or standard input for "-", as UTF-8 with "\n" line ends, whether it was saved
 * with CRLF, CR, a byte-order mark or as UTF-16. Refuses more than `limit` bytes. */
char *text_file_read(const char *path, size_t limit, GError **error);

/* Its two steps. The second gives NULL for what is no text. */
GString *file_read(const char *path, size_t limit, GError **error);
char *text_from_contents(const GString *contents);

static inline const char *file_name_in_words(const char *path) {
    return g_str_equal(path, "-") ? "standard input" : path;
}

/* The same mending of line ends, marks and no-break spaces, for a text from elsewhere. */
char *text_with_plain_white_space(const char *text);

/* Puts a space for each byte that is not printable ASCII. Returns `text`. */
char *text_make_printable(char *text, size_t size);

/* Whether it is a regular file with this text at its start. */
bool file_starts_with(const char *path, const char *start);
