/* The causes of wrong details. A key is an aspect, the role of the item, and the extension. It has
 * no mnemonic, since libraries keep details in tables that go wrong a class at a time. */
#pragma once

#include "cause/key.h"
#include "details/fault.h"

/* `extension` is NULL for the base instruction set. */
CauseKey key_of_fault(const DetailFault *fault, const char *extension);
