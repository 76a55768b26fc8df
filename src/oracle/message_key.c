#include "oracle/message_key.h"

#include <glib.h>
#include <string.h>

MessageKey message_key(const char *message) {
    static const char *const vague_words[] = {
        "mismatch", "junk",       "invalid operand", "incorrect register",
        "token",    "unresolved", "garbage",         "relocation"};
    static const char *const dangling_words[] = {" for", " in", " after", " at operand"};
    for (size_t i = 0; i < G_N_ELEMENTS(vague_words); i++)
        if (strstr(message, vague_words[i]))
            return (MessageKey){""};
    if (*message == '`' && strchr(message, '\''))
        message = strchr(message, '\'') + 1;
    message += strspn(message, ": ");
    size_t size = 0;
    while (message[size] && !strchr("`\"(%0123456789", message[size]) &&
           (message[size] != '\'' || (size && message[size - 1] != ' ')))
        size++;
    const char *sentence_end = strstr(message, ". ");
    size = sentence_end ? MIN(size, (size_t)(sentence_end - message)) : size;
    while (size && !g_ascii_isalpha(message[size - 1]))
        size--;
    MessageKey key = {""};
    if (size)
        g_strlcpy(key.text, message, MIN(size + 1, sizeof key.text));
    for (size_t i = 0; i < G_N_ELEMENTS(dangling_words); i++)
        if (g_str_has_suffix(key.text, dangling_words[i]))
            key.text[strlen(key.text) - strlen(dangling_words[i])] = '\0';
    return key;
}
