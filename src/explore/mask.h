/* --mask: which bits of every generated input are fixed, counted or free. */
#pragma once

#include "base/bytes.h"

/* A zeroed mask leaves every bit free. So does any mask, past its end. */
typedef struct {
    unsigned bits;
    Bytes fixed;   /* which bits are 0 or 1 */
    Bytes value;   /* their values */
    Bytes counted; /* which bits are n */
} Mask;

/* Blanks and underscores between the bits are ignored. */
bool mask_parse(const char *text, unsigned max_bytes, Mask *mask, GError **error);

/* Sets the fixed bits. */
void mask_apply(const Mask *mask, Bytes *input);

/* Whether the fixed bits that the input has are right. */
bool mask_allows(const Mask *mask, const Bytes *input);

/* Writes a number into the bits that `places` marks, its lowest bit last. */
void deposit_bits(const Bytes *places, uint64_t number, Bytes *input);

/* The seed's `index`th random input under the mask. */
Bytes mask_draw(const Mask *mask, uint64_t seed, uint64_t index, unsigned size);
