/* What became of one text. */
#pragma once

#include "base/bytes.h"

typedef enum {
    ASSEMBLY_NOT_ASKED,
    ASSEMBLY_CLEAN,
    ASSEMBLY_WARNED,  /* it has bytes and a message */
    ASSEMBLY_REFUSED, /* it has a message */
} AssemblyStatus;

typedef struct {
    AssemblyStatus status;
    Bytes bytes;
    const char *message;
} Assembly;

/* Messages of Teasel's own, for a text that the assembler did not itself refuse. */
#define MESSAGE_UNSAFE "not an instruction"
#define MESSAGE_UNRESOLVED "an operand is an unresolved symbol or address"
#define MESSAGE_NO_BYTES "gives no bytes, or more than an instruction has"
#define MESSAGE_BROKE "the assembler itself failed"
