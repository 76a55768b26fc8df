/* An instruction's details as a worker sends them, and as stored answers keep them: one line of
 * words. The numbers for lists, promises, accesses and roles are those of teasel/details.h.
 *
 *     p:LISTS:PROMISE   provided          f:KIND     flow      s              the next operand
 *     r:ACCESS:NAME     a register        t:NUMBER   target    o:ROLE:NAME    a name in it
 *     m:ACCESS:SIZE     memory            g:NAME     a group   n:ROLE:NUMBER  a number in it
 *     x:WHAT:NUMBER     out of range      cut        the rest did not fit */
#pragma once

#include <stddef.h>

enum { DETAILS_LINE_LIMIT = 2048 };

/* What has been told since the last call. It lasts until more is told. */
const char *details_line_take(void);
