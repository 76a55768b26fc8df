/* Finds the registers and the memory that a decoder omits, or claims in excess.
 *
 * What execution shows, a decoder must list. Where it was not run, two other voices prove an
 * omission; so does one, if the decoder's text names what it lists neither as read nor as written.
 * An excess needs execution and every other decoder to contradict it. */
#pragma once

#include "details/fault.h"

void find_access_faults(const Review *review);
