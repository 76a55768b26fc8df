/* A text as a row of words, numbers and single marks, and how two such rows differ. */
#pragma once

#include "text/fields.h"

enum { MOST_TOKENS = 96 };

typedef enum { TOKEN_MARK, TOKEN_WORD, TOKEN_NUMBER, TOKEN_KINDS = 4 } TokenKind;

/* A hash of a token's text, with its kind in the lowest bits. It is never 0. */
typedef uint32_t TokenId;

typedef struct {
    TokenId ids[MOST_TOKENS];
    Span at[MOST_TOKENS];
    uint8_t operands[MOST_TOKENS]; /* to which each belongs, from 1; 0 up to the mnemonic's end */
    size_t count;
} Tokens;

static inline TokenKind token_kind(TokenId id) {
    return id % TOKEN_KINDS;
}

/* Without `isa` it leaves out `operands`. The rest of a long text is dropped. */
void tokens_split(const Isa *isa, const char *text, Tokens *tokens);

/* How many tokens must be put in, left out or replaced. A mark never replaces a word. */
unsigned tokens_distance(const Tokens *own, const TokenId *other, size_t count);

/* Steps through two rows: each takes a token of one, or of both. */
typedef struct {
    uint8_t own[2 * MOST_TOKENS + 1]; /* how many tokens lie before each step */
    uint8_t other[2 * MOST_TOKENS + 1];
    bool is_same[2 * MOST_TOKENS];
    size_t count;
} Alignment;

void tokens_align(const Tokens *own, const Tokens *other, Alignment *alignment);
