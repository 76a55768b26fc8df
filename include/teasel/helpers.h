/* Optional helps for an adapter. */
#ifndef TEASEL_HELPERS_H
#define TEASEL_HELPERS_H

#include "decoder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For a library that cannot tell its version. The build takes it from the name of the file. */
#ifndef TEASEL_LIBRARY_VERSION
#define TEASEL_LIBRARY_VERSION "unknown"
#endif

/* Reads a setting in hex. Returns the number of bytes, which is 0 if it is not set. */
static inline size_t teasel_option_bytes(const char *key, uint8_t *bytes, size_t capacity) {
    size_t size = 0;
    for (const char *hex = teasel_option(key, ""); hex[0] && hex[1] && size < capacity; hex += 2) {
        const char digits[] = {hex[0], hex[1], '\0'};
        bytes[size++] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return size;
}

/* Puts the words of a setting in the NULL places of `words`, but for the last. Spaces part them. */
static inline void teasel_option_words(const char *key, const char **words, size_t capacity) {
    const char *next = teasel_option(key, "");
    for (size_t i = 0; i + 1 < capacity && *(next += strspn(next, " ")); i++) {
        if (words[i])
            continue;
        words[i] = strndup(next, strcspn(next, " "));
        next += strcspn(next, " ");
    }
}

/* For a library that prints through a callback. `end` is the last byte of the buffer. */
typedef struct {
    char *next;
    char *end;
} TeaselText;

/* Appends as vprintf() would, and drops what does not fit. It need not write the final NUL. */
static inline int teasel_text_append(TeaselText *text, const char *format, va_list arguments) {
    size_t room = (size_t)(text->end - text->next);
    size_t size = 0;
    /* Most calls print one string, and vsnprintf() would take a third of the time. */
    int is_counted = strcmp(format, "%.*s") == 0;
    if (is_counted || strcmp(format, "%s") == 0 || !strchr(format, '%')) {
        size_t limit = is_counted ? (size_t)va_arg(arguments, int) : room;
        const char *piece = format[0] == '%' ? va_arg(arguments, const char *) : format;
        size = strnlen(piece, limit < room ? limit : room);
        memcpy(text->next, piece, size);
    } else {
        size = (size_t)vsnprintf(text->next, room + 1, format, arguments);
    }
    text->next += size < room ? size : room;
    return (int)size;
}

/* The same, as a callback in the shape of fprintf(). `text` is a TeaselText. */
static inline int teasel_text_printf(void *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = teasel_text_append((TeaselText *)text, format, arguments);
    va_end(arguments);
    return size;
}

#endif
