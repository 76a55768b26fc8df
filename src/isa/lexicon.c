#include "isa/lexicon.h"

Lexicon lexicon_new(void) {
    return (Lexicon){
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(LexiconEntry)), LEXICON_ROOT + 1)};
}

void lexicon_clear(Lexicon *lexicon) {
    g_clear_pointer(&lexicon->entries, g_array_unref);
}

LexiconEntry *lexicon_add(Lexicon *lexicon, const char *word) {
    GArray *entries = lexicon->entries;
    uint32_t at = LEXICON_ROOT;
    for (; *word; word++) {
        uint32_t *next = &g_array_index(entries, LexiconEntry, at).next[lexicon_symbol(*word)];
        at = *next = *next != LEXICON_NO_WORD ? *next : entries->len;
        g_array_set_size(entries, MAX(entries->len, at + 1));
    }
    return &g_array_index(entries, LexiconEntry, at);
}
