/* Each function writes at `out` and returns the end of what it wrote. None checks for room: a step
 * writes at most LONGEST_STEP characters, and format_of() checks between steps. */
#include "text/format.h"

#include "text/ascii.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { WORD_CAPACITY = SET_NAME_CAPACITY, MAX_PREFIXES = 12, LONGEST_STEP = 2 * WORD_CAPACITY };

G_STATIC_ASSERT((MAX_PREFIXES + 1) * WORD_CAPACITY + LONGEST_STEP < TEXT_CAPACITY);

static Span word_at(const char *start) {
    size_t size = 0;
    while (ascii_is_word_part(start[size]))
        size++;
    return (Span){start, size};
}

static char *put_lowered(char *out, Span word) {
    for (size_t i = 0; i < MIN(word.size, WORD_CAPACITY - 1U); i++)
        *out++ = ascii_lower(word.start[i]);
    return out;
}

static char *put_set(char *out, const char *set) {
    for (size_t i = 0; set[i] && i < WORD_CAPACITY - 1U; i++)
        *out++ = set[i];
    return out;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Sorted, because every order of every pair of prefixes would double the formats. */
static char *put_prefixes(char *out, const Isa *isa, const char *next, const char *end) {
    char words[MAX_PREFIXES][WORD_CAPACITY];
    size_t count = 0;
    for (; next < end && count < MAX_PREFIXES; next++, count++) {
        Span word = word_at(next + !ascii_is_word_part(*next));
        const char *set = isa_register_set(isa, word.start, word.size);
        *(set ? put_set(words[count], set) : put_lowered(words[count], word)) = '\0';
        while (next < end && *next != ' ')
            next++;
    }
    if (count > 1)
        qsort(words, count, WORD_CAPACITY, compare_words);
    for (size_t i = 0; i < count; i++) {
        out = put_set(out, words[i]);
        *out++ = ' ';
    }
    return out;
}

static const char *skip_number(const char *next) {
    next += 1 + word_at(next + 1).size;
    while (*next == '.') {
        next += 1 + word_at(next + 1).size;
        if (ascii_lower(next[-1]) == 'e' && (*next == '+' || *next == '-'))
            next += 1 + word_at(next + 1).size;
    }
    return next;
}

/* Moves *next past a word. A word in no set loses its digits. So a register set that the
 * architecture's file lacks still counts as one set, and cannot make a run endless. */
static char *put_name(char *out, const Isa *isa, const char **next) {
    Span word = {*next, 0};
    const LexiconEntry *entry = lexicon_root(&isa->lexicon);
    while (ascii_is_word_part(word.start[word.size]))
        entry = lexicon_step(&isa->lexicon, entry, word.start[word.size++]);
    *next += word.size;
    if (entry->register_set_size)
        return (char *)memcpy(out, entry->register_set, SET_NAME_CAPACITY) +
               entry->register_set_size;
    for (size_t i = 0; i < MIN(word.size, WORD_CAPACITY - 1U); i++) {
        if (!ascii_is_digit(word.start[i]))
            *out++ = ascii_lower(word.start[i]);
        else if (!ascii_is_digit(word.start[i + 1]))
            *out++ = 'N';
    }
    return out;
}

void format_of(const Isa *isa, const char *text, Format *format) {
    Span body = text_body(isa, text);
    Span mnemonic = text_mnemonic(isa, body);
    /* Where the first operand is missing, the others may follow with no blank: `movem.w,(4,%a0)`.
     */
    const char *comma = memchr(mnemonic.start, ',', mnemonic.size);
    mnemonic.size = comma ? (size_t)(comma - mnemonic.start) : mnemonic.size;
    char *out = put_prefixes(format->text, isa, body.start, mnemonic.start);
    out = put_lowered(out, mnemonic);
    const char *end = body.start + body.size;
    const char *full = format->text + TEXT_CAPACITY - LONGEST_STEP - 1;
    for (const char *next = mnemonic.start + mnemonic.size; next < end && out < full;) {
        if (ascii_is_digit(next[*next == '-' || *next == '+'])) {
            next = skip_number(next);
            out = put_set(out, "IMM");
        } else if (ascii_is_word_part(*next)) {
            out = put_name(out, isa, &next);
            /* What follows a dot is an element size, not a value. */
            Span size = {next, *next == '.' ? 1 + word_at(next + 1).size : 0};
            out = put_lowered(out, size);
            next += size.size;
        } else {
            *out++ = *next++;
        }
    }
    *out = '\0';
    format->size = (size_t)(out - format->text);
}

uint64_t format_hash(const Isa *isa, const char *text) {
    Format format;
    format_of(isa, text, &format);
    return XXH3_64bits(format.text, format.size);
}
