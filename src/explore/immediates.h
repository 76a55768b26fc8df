/* The immediate shortcut: numbers that a text shows just as whole bytes of the input hold them. */
#pragma once

#include "text/fields.h"

typedef struct {
    size_t field;
    unsigned offset;
    unsigned size;
    unsigned highest_bit; /* in mask order */
    unsigned lowest_bit;
} Immediate;

typedef struct {
    Immediate at[4];
    size_t count;
} Immediates;

/* Guesses only: a number can equal some bytes by chance. */
void immediates_find(const Isa *isa, const Bytes *input, unsigned length, Span text,
                     Immediates *found);

/* Whether the text's field has the value that the input holds in that place. */
bool immediate_is_shown(const Isa *isa, const Immediate *immediate, const Bytes *input, Span text);
