/* An architecture's register names and prefix words, in either case. Every word of every answer is
 * looked up, so this is a trie: a GHashTable took a tenth of a run. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SET_NAME_CAPACITY = 32, LEXICON_SYMBOLS = 64, LEXICON_NO_WORD = 0, LEXICON_ROOT = 1 };

typedef struct {
    char register_set[SET_NAME_CAPACITY]; /* or empty; in place, to be copied without a loop */
    uint8_t register_set_size;
    bool is_prefix;
    const char *file; /* the register file of which its set is one size, or else the set */
    unsigned bits;    /* that size; 0 if it is not known */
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

static inline const LexiconEntry *lexicon_root(const Lexicon *lexicon) {
    return &g_array_index(lexicon->entries, LexiconEntry, LEXICON_ROOT);
}

/* The entry of a word with one more character. */
static inline const LexiconEntry *lexicon_step(const Lexicon *lexicon, const LexiconEntry *entry,
                                               char next) {
    return &g_array_index(lexicon->entries, LexiconEntry, entry->next[lexicon_symbol(next)]);
}

/* An unknown word has an empty entry. */
static inline const LexiconEntry *lexicon_find(const Lexicon *lexicon, const char *word,
                                               size_t size) {
    const LexiconEntry *entry = lexicon_root(lexicon);
    for (size_t i = 0; i < size; i++)
        entry = lexicon_step(lexicon, entry, word[i]);
    return entry;
}
