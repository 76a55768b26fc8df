/* Compares a decoder's structured operands with its own confirmed text.
 *
 * Each register and number of the text must be among them, in the same role. Each part of an
 * address, and each shift, must be in the text. Other operands may be implicit, as the 1 of
 * `shl %eax` is. */
#pragma once

#include "details/fault.h"

void find_operand_faults(const Review *review);

/* The values that its adapter found to be out of range. */
void find_range_faults(const Review *review);
