/* Finds a wrong size of an access, a wrong kind of control flow, and a wrong target. */
#pragma once

#include "details/fault.h"

void find_size_and_flow_faults(const Review *review);
void find_target_fault(const Review *review);
