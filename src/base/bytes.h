/* The bytes of at most one instruction, and what follows it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_BYTES = 32, MAX_BITS = MAX_BYTES * 8 };

/* Bytes past `size` are always zero, so that values compare and hash as plain memory. */
typedef struct {
    uint8_t size;
    uint8_t at[MAX_BYTES];
} Bytes;

typedef struct {
    char text[2 * MAX_BYTES + 1];
} Hex;

/* Bits count in mask order: bytes in memory order, most significant bit first. */
static inline bool bytes_bit(const Bytes *bytes, unsigned bit) {
    return bytes->at[bit / 8] & (0x80U >> bit % 8);
}

static inline void bytes_flip(Bytes *bytes, unsigned bit) {
    bytes->at[bit / 8] ^= (uint8_t)(0x80U >> bit % 8);
}

static inline Bytes bytes_flipped(Bytes bytes, unsigned bit) {
    bytes_flip(&bytes, bit);
    return bytes;
}

static inline void bytes_set_bit(Bytes *bytes, unsigned bit, bool value) {
    if (bytes_bit(bytes, bit) != value)
        bytes_flip(bytes, bit);
}

Bytes bytes_from(const uint8_t *data, size_t size);
Bytes bytes_cut(const Bytes *bytes, size_t size);
Bytes bytes_without(const Bytes *bytes, size_t index);

/* Puts `first` in front. The last byte drops off if the result would pass `limit` bytes. */
Bytes bytes_prepend(const Bytes *bytes, uint8_t first, size_t limit);

unsigned bytes_count_ones(const Bytes *bytes);
bool bytes_equal(const Bytes *a, const Bytes *b);
/* The most bytes that both have in the same order, with any others between them. */
unsigned bytes_in_common(const Bytes *a, const Bytes *b);

bool bytes_start_with(const Bytes *bytes, const Bytes *start);
uint64_t bytes_hash(const Bytes *bytes, uint64_t seed);

/* Orders as the hex strings sort; for qsort(). */
int bytes_compare(const void *a, const void *b);

Hex bytes_hex(const Bytes *bytes);

/* Reads hex digits in either case, with optional blanks between bytes. */
bool bytes_parse(const char *hex, Bytes *bytes, GError **error);

static inline Bytes *bytes_at(const GArray *array, size_t index) {
    return &g_array_index(array, Bytes, index);
}

static inline GArray *bytes_array_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Bytes));
}
