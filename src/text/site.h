/* Where a text's instruction lies, and the points from which a decoder may count its numbers. */
#pragma once

#include "base/bytes.h"

typedef struct {
    unsigned length;
    uint64_t address;
    const Bytes *bytes; /* may be NULL */
} Site;

typedef struct {
    bool is_set;
    bool is_end;     /* of the instruction */
    unsigned offset; /* from its start */
    bool is_aligned; /* rounded down to a multiple of the offset */
} Origin;

/* Reads "start", "end", an offset such as "8", or "aligned-4". */
bool origin_parse(const char *text, Origin *origin);

char *origin_text(const Origin *origin);

uint64_t origin_address(const Origin *origin, const Site *site);

/* Cuts a number to so many bits, with a sign. */
static inline int64_t with_sign_at(uint64_t value, unsigned bits) {
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}
