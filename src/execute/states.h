/* The states from which an instruction is run. Between them, addresses can be mapped, operands are
 * equal, zero, small and large, and each condition both holds and fails. They are always the same.
 */
#pragma once

#include "execute/machine.h"

enum { STATE_COUNT = 7 };

typedef struct {
    State registers;
    State others; /* another value for each register */
    uint8_t page[PAGE_BYTES];
} Start;

void start_fill(const Platform *platform, const Layout *layout, size_t number, Start *start);
