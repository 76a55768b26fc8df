/* The stub: the only code in the sandbox besides the tested instruction. It is assembled when it is
 * needed, so that building Teasel takes no cross compiler.
 *
 * It makes the system call that its mailbox holds, stores the result, marks itself as waiting, and
 * makes a call in which Teasel holds it. Its handler stores where a signal's frame lies, and waits
 * in the same way. For call 0 it traps. The handler comes first, and the entry at STUB_ENTRY. */
#pragma once

#include "execute/platform.h"

enum { STUB_ENTRY = 64 };

/* Writes the platform's program. */
bool stub_build(const Platform *platform, const Assemblers *assemblers, GError **error);
