#include "base/nearest.h"

#include <string.h>

enum { MOST_NAMED = 5, LONGEST_COMPARED = 64 };

/* Levenshtein's, without regard to case. */
static size_t distance(const char *one, const char *other) {
    size_t size = MIN(strlen(other), LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= size; j++)
        row[j] = j;
    for (size_t i = 0; one[i] && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= size; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(one[i]) != g_ascii_tolower(other[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[size];
}

static int compare_distances(const void *a, const void *b, void *word) {
    int order = (int)distance(word, a) - (int)distance(word, b);
    return order ? order : strcmp(a, b);
}

char *nearest_words(const char *word, GHashTable *words) {
    g_autoptr(GList) sorted =
        g_list_sort_with_data(g_hash_table_get_keys(words), compare_distances, (void *)word);
    GString *nearest = g_string_new(NULL);
    const GList *next = sorted;
    for (size_t i = 0; next && i < MOST_NAMED; i++, next = next->next)
        g_string_append_printf(nearest, "%s%s", i ? ", " : "", (const char *)next->data);
    return g_string_free(nearest, FALSE);
}
