/* The lines that disassemblers and assemblers print: objdump -d, gdb's disassemble /r, cstool and
 * llvm-mc -show-encoding. */
#pragma once

#include "input/hex.h"

typedef enum {
    LINE_OTHER,
    LINE_INSTRUCTION, /* of objdump or gdb */
    LINE_DATA,        /* such as a literal pool */
    LINE_CSTOOL,
    LINE_ENCODING,
    LINE_FORMAT,        /* objdump's heading, with the file's format as its name */
    LINE_SYMBOL,        /* a name and its address */
    LINE_FUNCTION,      /* gdb's heading, with a name or none */
    LINE_END,           /* of gdb's listing */
    LINE_GAP,           /* the addresses may jump here */
    LINE_REMARK,        /* any other line of a listing that has no bytes */
    LINE_WITHOUT_BYTES, /* it has only an address and a text, which is an error */
} LineKind;

/* Its strings lie in the line. */
typedef struct {
    LineKind kind;
    const char *line;
    uint64_t address;
    const char *body; /* a name, or else the bytes as written */
    size_t body_size;
    const char *text;  /* of the instruction; objdump's continuation lines have an empty one */
    const char *label; /* gdb's `f+4` or `+4` */
    size_t label_size;
    bool is_tabbed; /* laid out just as GNU's tools do it */
} ListingLine;

/* `text` has no blanks at either end. */
ListingLine listing_line_of(const Notation *notation, const char *text);

/* Whether it shows words of a size that the architecture lacks. */
bool listing_line_is_foreign(const Notation *notation, const ListingLine *line);

/* For an instruction, data or an encoding. */
bool listing_line_bytes(const Notation *notation, const ListingLine *line, Bytes *bytes,
                        GError **error);
