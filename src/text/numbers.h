/* Comparing the numbers in two texts, each at its width. */
#pragma once

#include "text/instruction.h"

/* Whether two numbers are one at their width, as -1 and 0xffffffff are beside a 32-bit register. */
bool numbers_equal(const Term *one, const Term *other);

/* Whether two texts differ at most in the signs of numbers that are equal at their width. */
bool texts_differ_only_in_signs(const Isa *isa, const char *one, const char *other);

/* Whether two texts of one mnemonic and punctuation have a number that is negative in just one, and
 * not the same even at its width, or at that of an address. */
bool texts_conflict_in_a_sign(const Isa *isa, const char *one, const char *other);
