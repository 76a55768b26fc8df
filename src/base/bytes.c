#include "base/bytes.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

Bytes bytes_from(const uint8_t *data, size_t size) {
    Bytes bytes = {.size = (uint8_t)MIN(size, (size_t)MAX_BYTES)};
    memcpy(bytes.at, data, bytes.size);
    return bytes;
}

Bytes bytes_cut(const Bytes *bytes, size_t size) {
    return bytes_from(bytes->at, MIN(size, bytes->size));
}

Bytes bytes_without(const Bytes *bytes, size_t index) {
    Bytes rest = bytes_cut(bytes, index);
    rest.size = bytes->size - 1;
    memcpy(rest.at + index, bytes->at + index + 1, rest.size - index);
    return rest;
}

Bytes bytes_prepend(const Bytes *bytes, uint8_t first, size_t limit) {
    Bytes longer = {.size = (uint8_t)MIN(bytes->size + 1U, limit), .at = {first}};
    memcpy(longer.at + 1, bytes->at, longer.size - 1U);
    return longer;
}

unsigned bytes_count_ones(const Bytes *bytes) {
    unsigned count = 0;
    for (size_t i = 0; i < bytes->size; i++)
        count += (unsigned)__builtin_popcount(bytes->at[i]);
    return count;
}

bool bytes_equal(const Bytes *a, const Bytes *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

unsigned bytes_in_common(const Bytes *a, const Bytes *b) {
    unsigned longest[MAX_BYTES + 1] = {0}; /* for each start of b, and of a so far */
    for (size_t i = 0; i < a->size; i++) {
        for (size_t j = b->size; j > 0; j--)
            longest[j] = a->at[i] == b->at[j - 1] ? longest[j - 1] + 1 : longest[j];
        for (size_t j = 1; j <= b->size; j++)
            longest[j] = MAX(longest[j], longest[j - 1]);
    }
    return longest[b->size];
}

bool bytes_start_with(const Bytes *bytes, const Bytes *start) {
    return start->size <= bytes->size && memcmp(bytes->at, start->at, start->size) == 0;
}

/* XXH3's own seed is only added to a short input, so near inputs with near seeds would collide. */
uint64_t bytes_hash(const Bytes *bytes, uint64_t seed) {
    return hash_pair(XXH3_64bits(bytes->at, bytes->size), seed);
}

int bytes_compare(const void *a, const void *b) {
    const Bytes *left = a;
    const Bytes *right = b;
    int order = memcmp(left->at, right->at, MAX_BYTES);
    return order ? order : left->size - right->size;
}

Hex bytes_hex(const Bytes *bytes) {
    static const char digits[] = "0123456789abcdef";
    Hex hex = {{0}};
    for (size_t i = 0; i < bytes->size; i++) {
        hex.text[2 * i] = digits[bytes->at[i] >> 4];
        hex.text[2 * i + 1] = digits[bytes->at[i] & 15];
    }
    return hex;
}

static bool fail_in_hex(GError **error, const char *hex, const char *problem) {
    g_autofree char *start = g_strndup(hex, 80);
    g_autofree char *shown = g_strescape(start, NULL);
    return fail(error, "'%s' %s. Write each byte as two hex digits, in memory order: 663e97", shown,
                problem);
}

bool bytes_parse(const char *hex, Bytes *bytes, GError **error) {
    *bytes = (Bytes){0};
    for (const char *next = hex; *next; next++) {
        if (g_ascii_isspace(*next))
            continue;
        int high = g_ascii_xdigit_value(next[0]);
        int low = g_ascii_xdigit_value(next[1]);
        if (high >= 0 && (!next[1] || g_ascii_isspace(next[1])))
            return fail_in_hex(error, hex, "has an odd number of hex digits");
        if (high < 0 || low < 0)
            return fail_in_hex(error, hex, "is not hex");
        if (bytes->size == MAX_BYTES)
            return fail(error,
                        "an input is longer than the limit of %d bytes. Give one "
                        "instruction an input.",
                        MAX_BYTES);
        bytes->at[bytes->size++] = (uint8_t)(high << 4 | low);
        next++;
    }
    return bytes->size > 0 || fail_in_hex(error, hex, "holds no bytes");
}
