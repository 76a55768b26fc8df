/* The lines that disassemblers and assemblers print: objdump -d, cstool, llvm-mc -show-encoding. */
#pragma once

#include "input/hex.h"

typedef enum {
    LINE_OTHER,
    LINE_HEADING, /* or another line of a listing that has no bytes */
    LINE_SYMBOL,
    LINE_OBJDUMP,
    LINE_WITHOUT_BYTES, /* it has only an address and a text, which is an error */
    LINE_CSTOOL,
    LINE_ENCODING,
} LineKind;

typedef struct {
    LineKind kind;
    uint64_t address;
    Bytes bytes;
    bool has_text; /* objdump's continuation lines have none */
    const char *symbol;
    size_t symbol_size;
} ListingLine;

/* `text` has no blanks at either end. Fails for a listing's line whose bytes cannot be read. */
bool listing_line_parse(const Notation *notation, const char *text, ListingLine *line,
                        GError **error);
