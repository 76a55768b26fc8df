/* A text's fields: its mnemonic, prefixes, registers and numbers, without the punctuation. */
#pragma once

#include "isa/isa.h"

enum { MAX_FIELDS = 48, TEXT_CAPACITY = 512 };

/* A piece of a text, not ended by NUL. */
typedef struct {
    const char *start;
    size_t size;
} Span;

typedef struct {
    Span at[MAX_FIELDS];
    size_t count;
} Fields;

bool span_equal(Span a, Span b);

/* The text without its comment. */
Span text_body(const Isa *isa, const char *text);

void fields_split(Span text, Fields *fields);

enum { FIELDS_SAME = -1, FIELDS_RESHAPED = -2 };

/* The index of the only field that differs; FIELDS_RESHAPED if several do, or their number. */
int fields_difference(Span before, Span after);

/* Whether `part` is `whole` with none or some fields taken out. */
bool fields_are_subsequence(const Fields *part, const Fields *whole);

/* Reads a field such as `$-0x10` or `#42`, modulo 2^64. */
bool field_number(Span field, uint64_t *value);

/* The same for a text's field at an index, which it need not have. */
bool text_field_number(Span text, size_t index, uint64_t *value);

/* Whether one normalised text's mnemonic is the other's, perhaps with a suffix. */
bool mnemonics_resemble(const Isa *isa, const char *one, const char *other);

/* Whether they seem to be one instruction: by that, or, as with aliases, since only the mnemonics
 * differ. */
bool texts_resemble(const Isa *isa, const char *one, const char *other);

/* The first word that is no prefix. It is empty if the text is only prefixes. */
Span text_mnemonic(const Isa *isa, Span text);

/* The same for a decoder's whole text, which may end in a comment. */
static inline Span mnemonic_of(const Isa *isa, const char *text) {
    return text_mnemonic(isa, text_body(isa, text));
}
