/* A text, parsed: its prefixes, its mnemonic and its typed operands.
 *
 * One grammar serves every syntax. Commas outside brackets part the operands. An operand is a row
 * of terms, and each term gets its role from where it stands: in `%fs:8(%rax,%rbx,2)` and in
 * `fs:[rax+rbx*2+8]` alike, fs is the segment, rax the base, rbx the index, 2 the scale and 8 the
 * displacement. Register names, and whether a bare number is an address, come from the
 * architecture's file. */
#pragma once

#include "text/fields.h"

enum { MAX_OPERANDS = 12, MAX_TERMS = 96 };

typedef enum { TERM_REGISTER, TERM_NUMBER, TERM_NAME } TermKind;

typedef enum {
    ROLE_OPERAND, /* it stands for itself, alone or in a list */
    ROLE_TARGET,  /* of a branch, counted from the instruction, as in .+8 */
    ROLE_SEGMENT,
    ROLE_BASE,
    ROLE_INDEX,
    ROLE_SCALE, /* a factor or a shift */
    ROLE_DISPLACEMENT,
    ROLE_ELEMENT,    /* the 1 of v0.b[1] */
    ROLE_QUALIFIER,  /* the b of v0.b, the z of p0/z */
    ROLE_DECORATION, /* {k1} or {sae} */
    ROLE_MARK,       /* a ! or a ^, or the - before a register */
    ROLE_COUNT,
} Role;

typedef struct {
    TermKind kind;
    Role role;
    Span word;                /* without its sigil */
    const LexiconEntry *name; /* for a register */
    int64_t value;            /* of a number; or a register's number, and -1 if it has none */
    unsigned bits;            /* a number's width; 0 if the text does not show it */
} Term;

typedef enum {
    OPERAND_REGISTER = TERM_REGISTER,
    OPERAND_NUMBER = TERM_NUMBER,
    OPERAND_NAME = TERM_NAME,
    OPERAND_ADDRESS,
    OPERAND_LIST,
} OperandKind;

typedef struct {
    OperandKind kind;
    Span text;
    size_t first; /* of the instruction's terms */
    size_t count;
} Operand;

/* It points into its text. */
typedef struct {
    /* It has an empty operand, an open bracket or stray characters. The rest then holds as much as
     * could be read. */
    bool is_malformed;
    Span prefixes;
    Span mnemonic;
    size_t operand_count;
    size_t term_count;
    Operand operands[MAX_OPERANDS];
    Term terms[MAX_TERMS];
} Instruction;

/* Takes a decoder's own text or a normalised one. */
void instruction_parse(const Isa *isa, const char *text, Instruction *instruction);

/* Whether a text has an address in brackets; much quicker than parsing it. */
bool text_has_brackets_of_address(const char *text);

static inline bool role_is_in_address(Role role) {
    return role >= ROLE_SEGMENT && role <= ROLE_DISPLACEMENT;
}
