/* One input's hex, as people write it: 663e97, 66 3E 97, {0x66, 0x3e, 0x97}, "\x66\x3e\x97". */
#pragma once

#include "isa/isa.h"

/* What a group of more than two digits means. */
typedef enum {
    HEX_ORDER_UNSAID, /* bytes in memory order, but 0x before a word is ambiguous */
    HEX_ORDER_MEMORY,
    HEX_ORDER_WORD, /* a number, stored in the architecture's byte order */
} HexOrder;

typedef struct {
    const Isa *isa;
    uint64_t word_sizes; /* see conventions_word_sizes() */
    HexOrder order;
} Notation;

/* `text` has no comment. */
bool hex_parse(const Notation *notation, const char *text, Bytes *input, GError **error);

/* Fails if the input would pass MAX_BYTES. */
bool hex_append(Bytes *input, const Bytes *more, GError **error);
