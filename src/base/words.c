#include "base/words.h"

#include <glib.h>
#include <string.h>

char **split_at(const char *text, const char *separators) {
    char **pieces = g_strsplit_set(text ? text : "", separators, -1);
    size_t kept = 0;
    for (char **piece = pieces; *piece; piece++) {
        if (**piece)
            pieces[kept++] = *piece;
        else
            g_free(*piece);
    }
    pieces[kept] = NULL;
    return pieces;
}

bool words_include(const char *list, const char *word) {
    g_auto(GStrv) words = split_words(list);
    return g_strv_contains((const char *const *)words, word);
}

char *shell_word(const char *word) {
    static const char harmless[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:@%";
    return *word && !word[strspn(word, harmless)] ? g_strdup(word) : g_shell_quote(word);
}
