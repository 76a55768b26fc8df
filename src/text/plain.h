/* The part of normalisation that every decoder needs: lower case, no comment, numbers in decimal,
 * and no spaces inside brackets or around commas. Dialect rules are written against this form. */
#pragma once

#include "text/fields.h"

/* Replaces the contents of `plain`. */
void text_make_plain(const Isa *isa, const char *text, GString *plain);

/* The same in place, but it keeps a comment. It also drops the spaces around + - and * in
 * brackets, and the + of a +-. */
void text_make_tight(GString *text);

/* Appends a number in decimal, with a plus sign too if asked. */
void append_decimal(GString *text, int64_t value, bool plus_sign);
