#pragma once

#include <glib.h>

/* The few words that are most like `word`, between commas. `words` is a set of strings. */
char *nearest_words(const char *word, GHashTable *words);
