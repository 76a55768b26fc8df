/* One row of a dump: an address, and the bytes that lie there. */
#pragma once

#include "input/hex.h"

typedef enum {
    ROW_NONE,
    ROW_OF_NUMBERS, /* gdb's  0x401000 <f>: 0x53 0x48 */
    ROW_WITH_TEXT,  /* xxd's  00000000: 5348  SH */
    ROW_OF_BYTES,   /* od's   000000 53 48 */
} RowKind;

typedef struct {
    RowKind kind;
    char address[17]; /* as written */
    Bytes bytes;
} DumpRow;

/* `at` is the start of a line, and the text goes on after it. `previous` is the row before, or
 * NULL. Fails for a row whose bytes are in doubt. */
bool dump_row_parse(const Notation *notation, const char *at, const DumpRow *previous, DumpRow *row,
                    GError **error);

/* Whether this address, as written, is the one after the row's last byte. */
bool dump_row_ends_at(const DumpRow *row, const char *address);
