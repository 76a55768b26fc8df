/* Lists of words, as data files, options and shell commands have them. */
#pragma once

#include <stdbool.h>

/* Splits at any of `separators`, and drops the empty pieces. A NULL text has no pieces. */
char **split_at(const char *text, const char *separators);

static inline char **split_words(const char *text) {
    return split_at(text, " \t");
}

/* Whether a list between blanks has the word. A NULL list has none. */
bool words_include(const char *list, const char *word);

/* Quotes a word for the shell, if it needs that. */
char *shell_word(const char *word);
