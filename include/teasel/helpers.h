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

/* As teasel_decode(), at an address, and in the state that the last call left. */
typedef size_t TeaselDecodeNext(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                                size_t capacity);

/* Answers a request: decodes its context up to the first rejection, and then its bytes. */
static inline void teasel_decode_in_turn(const TeaselRequest *request, TeaselReply *reply,
                                         TeaselDecodeNext *decode) {
    size_t length = 1;
    for (size_t done = 0; done < request->after_size && length; done += length) {
        size_t rest = request->after_size - done;
        length = decode(request->address - rest, request->after + done, rest, reply->text,
                        reply->capacity);
    }
    reply->length =
        decode(request->address, request->bytes, request->size, reply->text, reply->capacity);
}

/* For a library that prints through a callback. `end` is the last byte of the buffer. */
typedef struct {
    char *next;
    char *end;
} TeaselText;

static inline void teasel_text_put(TeaselText *text, const char *piece, size_t limit) {
    char *next = text->next;
    for (; limit && *piece && next < text->end; limit--)
        *next++ = *piece++;
    text->next = next;
}

static inline void teasel_text_put_number(TeaselText *text, unsigned long long value, int is_hex) {
    char digits[24];
    char *first = digits + sizeof digits;
    do {
        *--first = "0123456789abcdef"[is_hex ? value % 16 : value % 10];
        value = is_hex ? value / 16 : value / 10;
    } while (value);
    teasel_text_put(text, first, (size_t)(digits + sizeof digits - first));
}

/* Prints a %s, %.*s, %c, %d, %u or %x, whose % has been read. Returns what follows, or NULL for any
 * other conversion. */
static inline const char *teasel_text_convert(TeaselText *text, const char *format, va_list *rest) {
    int is_counted = format[0] == '.' && format[1] == '*' && format[2] == 's';
    if (is_counted || *format == 's') {
        size_t limit = is_counted ? (size_t)va_arg(*rest, int) : SIZE_MAX;
        const char *piece = va_arg(*rest, const char *);
        teasel_text_put(text, piece ? piece : "", limit);
        return piece ? format + (is_counted ? 3 : 1) : NULL;
    }
    if (*format == 'c') {
        char letter = (char)va_arg(*rest, int);
        teasel_text_put(text, &letter, 1);
        return letter ? format + 1 : NULL;
    }
    int is_long = *format == 'l' && sizeof(long) == sizeof(long long);
    format += is_long + (is_long && format[1] == 'l');
    if (*format != 'd' && *format != 'u' && *format != 'x')
        return NULL;
    unsigned long long value =
        is_long ? va_arg(*rest, unsigned long long) : va_arg(*rest, unsigned);
    long long with_sign = is_long ? (long long)value : (int)value;
    if (*format == 'd' && with_sign < 0) {
        teasel_text_put(text, "-", 1);
        value = 0 - (unsigned long long)with_sign;
    }
    teasel_text_put_number(text, value, *format == 'x');
    return format + 1;
}

/* Appends as vprintf() would, and drops what does not fit. It need not write the final NUL.
 * Decoders print many small pieces, for which vsnprintf() would take a third of their time. */
static inline int teasel_text_append(TeaselText *text, const char *format, va_list arguments) {
    char *start = text->next;
    const char *next = format;
    va_list rest;
    va_copy(rest, arguments);
    while (next && *next && text->next < text->end) {
        if (*next != '%' || *++next == '%')
            *text->next++ = *next++;
        else
            next = teasel_text_convert(text, next, &rest);
    }
    va_end(rest);
    if (next && text->next < text->end)
        return (int)(text->next - start);
    size_t room = (size_t)(text->end - start);
    int size = vsnprintf(start, room + 1, format, arguments);
    text->next = start + ((size_t)size < room ? (size_t)size : room);
    return size;
}

/* The same, in the shape of vsnprintf(). */
static inline int teasel_vsnprintf(char *buffer, size_t capacity, const char *format,
                                   va_list arguments) {
    if (!capacity)
        return vsnprintf(buffer, capacity, format, arguments);
    TeaselText text = {buffer, buffer + capacity - 1};
    int size = teasel_text_append(&text, format, arguments);
    *text.next = '\0';
    return size;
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
