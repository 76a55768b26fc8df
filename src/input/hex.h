/* Plain hex, such as 663e97, 66 3E 97, 0x66,0x3e,0x97 and \x66\x3e\x97, and what every form of
 * paste needs to make its bytes. */
#pragma once

#include "isa/isa.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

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
    const IniFile *conventions;
} Notation;

/* `text` has no comment. */
bool hex_parse(const Notation *notation, const char *text, Bytes *input, GError **error);

/* The same in a known order, whatever the user said. */
bool hex_parse_in_order(const Notation *notation, HexOrder order, const char *text, Bytes *input,
                        GError **error);

/* These fail if the input would pass MAX_BYTES. A number is stored in the architecture's order. */
bool hex_append(Bytes *input, const Bytes *more, GError **error);
bool hex_append_byte(Bytes *input, uint8_t byte, GError **error);
bool hex_append_number(const Isa *isa, Bytes *input, uint64_t value, unsigned size, GError **error);

static inline bool number_fits(uint64_t value, unsigned size) {
    return size >= sizeof value || !(value >> 8 * size);
}

/* Like fail(), with the start of the text's line in front. */
bool hex_refuse(GError **error, const char *text, const char *format, ...) G_GNUC_PRINTF(3, 4);

bool hex_refuse_several(GError **error, const char *text);
