/* The assembler's output: each text's bytes, found by its labels in an ELF object. */
#pragma once

#include "base/bytes.h"

typedef struct {
    bool found;
    bool relocated; /* the linker would still have to fill something in */
    Bytes bytes;    /* empty if there are more than MAX_BYTES */
} ObjectPiece;

/* Returns `count` pieces, of which none is found if `object` is no ELF file. */
ObjectPiece *object_read(GString *object, size_t count);
