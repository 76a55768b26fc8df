/* Finding the left side of an entry in a text. A match never starts or ends inside a word. */
#pragma once

#include "text/fields.h"

enum { MOST_PIECES = 40 };

typedef enum {
    PIECE_LITERAL,
    PIECE_NUMBER,
    PIECE_HEX,
    PIECE_REGISTER,
    PIECE_WORD,
    PIECE_OPERAND,
    PIECE_ANY,
    PIECE_KINDS,
} PieceKind;

/* Of the slots. */
extern const char *const piece_names[PIECE_KINDS];

typedef struct {
    PieceKind kind;
    Span text;   /* or the slot's name */
    size_t slot; /* the place of the first piece with that name */
} TemplatePiece;

typedef struct {
    const Isa *isa;
    TemplatePiece pieces[MOST_PIECES];
    size_t count;
    bool is_at_start; /* of the text, or of its mnemonic */
    bool is_at_end;
} Template;

/* Finds the first match in `text` at or after `from`. It is never empty. */
bool template_find(const Template *template, const char *text, const char *from, Span *slots,
                   Span *match);

/* Where the operand that starts here ends: at a comma outside brackets, or with the text. */
const char *operand_end(const char *start);
