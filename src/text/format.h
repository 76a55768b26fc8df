/* Format strings (section IV-A3): a text with each number replaced by IMM and each register by the
 * name of its set, so that instructions which differ only in their values look alike. */
#pragma once

#include "text/fields.h"

typedef struct {
    char text[TEXT_CAPACITY];
    size_t size;
} Format;

void format_of(const Isa *isa, const char *text, Format *format);

uint64_t format_hash(const Isa *isa, const char *text);
