/* Finds a wrong size of an access, a wrong kind of control flow, and a wrong target. */
#pragma once

#include "details/fault.h"

void find_value_faults(const Review *review);
