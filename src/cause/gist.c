#include "cause/gist.h"

#include <string.h>

Gist gist_of(const char *message) {
    static const char *const vague_words[] = {
        "mismatch", "junk",       "invalid operand", "incorrect register",
        "token",    "unresolved", "garbage",         "relocation"};
    static const char *const dangling_words[] = {" for", " in", " after", " at operand"};
    for (size_t i = 0; i < G_N_ELEMENTS(vague_words); i++)
        if (strstr(message, vague_words[i]))
            return (Gist){""};
    if (*message == '`' && strchr(message, '\''))
        message = strchr(message, '\'') + 1;
    message += strspn(message, ": ");
    size_t size = 0;
    while (message[size] && !strchr("`\"(0123456789", message[size]) &&
           (message[size] != '\'' || (size && message[size - 1] != ' ')))
        size++;
    const char *sentence_end = strstr(message, ". ");
    size = sentence_end ? MIN(size, (size_t)(sentence_end - message)) : size;
    while (size && !g_ascii_isalpha(message[size - 1]))
        size--;
    Gist gist = {""};
    if (size)
        g_strlcpy(gist.text, message, MIN(size + 1, sizeof gist.text));
    for (size_t i = 0; i < G_N_ELEMENTS(dangling_words); i++)
        if (g_str_has_suffix(gist.text, dangling_words[i]))
            gist.text[strlen(gist.text) - strlen(dangling_words[i])] = '\0';
    return gist;
}
