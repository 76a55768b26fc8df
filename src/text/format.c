#include "text/format.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { WORD_CAPACITY = 32, MAX_PREFIXES = 16 };

static void put(Format *format, char next) {
    if (format->size + 1 < TEXT_CAPACITY)
        format->text[format->size++] = next;
}

static void put_all(Format *format, const char *text) {
    while (*text)
        put(format, *text++);
}

static char lowered(char next) {
    return (char)(next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next);
}

static bool is_word_part(char next) {
    return g_ascii_isalnum(next) || next == '_';
}

/* Copies the word at `next` in lower case, cut to fit, and returns what follows it. */
static const char *take_word(const char *next, const char *end, char word[WORD_CAPACITY],
                             size_t *size) {
    for (*size = 0; next < end && is_word_part(*next); next++)
        if (*size + 1 < WORD_CAPACITY)
            word[(*size)++] = lowered(*next);
    word[*size] = '\0';
    return next;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Sorted, because every order of every pair of prefixes would double the formats. */
static void put_prefixes(const Isa *isa, const char *next, const char *end, Format *format) {
    char words[MAX_PREFIXES][WORD_CAPACITY];
    size_t count = 0;
    for (; next < end && count < MAX_PREFIXES; next++, count++) {
        size_t size = 0;
        next = take_word(next + !is_word_part(*next), end, words[count], &size);
        const char *set = isa_register_set(isa, words[count], size);
        if (set)
            g_strlcpy(words[count], set, WORD_CAPACITY);
        while (next < end && *next != ' ')
            next++;
    }
    if (count > 1)
        qsort(words, count, WORD_CAPACITY, compare_words);
    for (size_t i = 0; i < count; i++) {
        put_all(format, words[i]);
        put(format, ' ');
    }
}

static const char *put_number(const char *next, const char *end, Format *format) {
    bool has_point = false;
    for (next++; next < end; next++) {
        bool exponent_sign =
            has_point && lowered(next[-1]) == 'e' && (*next == '+' || *next == '-');
        has_point |= *next == '.';
        if (!is_word_part(*next) && *next != '.' && !exponent_sign)
            break;
    }
    put_all(format, "IMM");
    return next;
}

/* A word in no set loses its digits. So a register set that the architecture's file lacks still
 * counts as one set, and cannot make a run endless. */
static const char *put_name(const Isa *isa, const char *next, const char *end, Format *format) {
    char word[WORD_CAPACITY];
    size_t size = 0;
    next = take_word(next, end, word, &size);
    const char *set = isa_register_set(isa, word, size);
    if (set)
        put_all(format, set);
    for (size_t i = 0; !set && i < size; i++) {
        if (!g_ascii_isdigit(word[i]))
            put(format, word[i]);
        else if (!g_ascii_isdigit(word[i + 1]))
            put(format, 'N');
    }
    /* What follows a dot is an element size, not a value. */
    if (next < end && *next == '.')
        do
            put(format, lowered(*next++));
        while (next < end && is_word_part(*next));
    return next;
}

void format_of(const Isa *isa, const char *text, Format *format) {
    Span body = text_body(isa, text);
    Span mnemonic = text_mnemonic(isa, body);
    format->size = 0;
    put_prefixes(isa, body.start, mnemonic.start, format);
    for (size_t i = 0; i < mnemonic.size; i++)
        put(format, lowered(mnemonic.start[i]));
    const char *end = body.start + body.size;
    for (const char *next = mnemonic.start + mnemonic.size; next < end;) {
        bool is_sign = (*next == '-' || *next == '+') && g_ascii_isdigit(next[1]);
        if (is_sign || g_ascii_isdigit(*next))
            next = put_number(next, end, format);
        else if (is_word_part(*next))
            next = put_name(isa, next, end, format);
        else
            put(format, *next++);
    }
    format->text[format->size] = '\0';
}

uint64_t format_hash(const Isa *isa, const char *text) {
    Format format;
    format_of(isa, text, &format);
    return XXH3_64bits(format.text, format.size);
}
