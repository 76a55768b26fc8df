/* An architecture's register names and prefix words, in either case. Every word of every answer is
 * looked up, so this is a trie: a GHashTable took a tenth of a run. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { LEXICON_SYMBOLS = 64, LEXICON_NO_WORD = 0, LEXICON_ROOT = 1 };

typedef struct {
    const char *register_set; /* or NULL */
    bool is_prefix;
    uint32_t next[LEXICON_SYMBOLS];
} LexiconEntry;

typedef struct {
    GArray *entries;
} Lexicon;

Lexicon lexicon_new(void);
void lexicon_clear(Lexicon *lexicon);

/* The word's entry, to be filled in before the next call. */
LexiconEntry *lexicon_add(Lexicon *lexicon, const char *word);

/* Printable ASCII without its case bit. */
static inline unsigned lexicon_symbol(char next) {
    return (next & 31U) | ((unsigned char)next >> 1 & 32U);
}

/* An unknown word has an empty entry. */
static inline const LexiconEntry *lexicon_find(const Lexicon *lexicon, const char *word,
                                               size_t size) {
    const LexiconEntry *entries = (const LexiconEntry *)lexicon->entries->data;
    uint32_t at = LEXICON_ROOT;
    for (size_t i = 0; i < size && at != LEXICON_NO_WORD; i++)
        at = entries[at].next[lexicon_symbol(word[i])];
    return &entries[at];
}
