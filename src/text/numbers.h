/* Comparing the numbers in two texts, each at its width. */
#pragma once

#include "text/instruction.h"

/* Whether two numbers are one at their width, as -1 and 0xffffffff are beside a 32-bit register. */
bool numbers_equal(const Term *one, const Term *other);

/* Whether two texts differ at most in the signs of numbers that are equal at their width. */
bool texts_differ_only_in_signs(const Isa *isa, const char *one, const char *other);

/* Whether both texts have a displacement, and those differ even at the width of an address. */
bool texts_differ_in_displacement(const Isa *isa, const char *one, const char *other);
