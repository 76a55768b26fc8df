#include "learn/tokens.h"

#include "text/ascii.h"
#include "text/entry_match.h"

#include <string.h>

static void mark_operands(const Isa *isa, const char *text, Tokens *tokens) {
    Span mnemonic = text_mnemonic(isa, (Span){text, strlen(text)});
    const char *end = mnemonic.start + mnemonic.size;
    uint8_t operand = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->at[i].start >= end) {
            operand++;
            end = operand_end(tokens->at[i].start + 1);
        }
        tokens->operands[i] = operand;
    }
}

void tokens_split(const Isa *isa, const char *text, Tokens *tokens) {
    tokens->count = 0;
    for (const char *next = text; *next && tokens->count < MOST_TOKENS; tokens->count++) {
        const char *start = next;
        next += *next == '-' && ascii_is_digit(next[1]);
        TokenKind kind = ascii_is_alnum(*next) ? TOKEN_NUMBER : TOKEN_MARK;
        for (; ascii_is_alnum(*next); next++)
            kind = ascii_is_digit(*next) ? kind : TOKEN_WORD;
        next += kind == TOKEN_MARK;
        TokenId id = 0;
        for (const char *letter = start; letter < next; letter++)
            id = (id + (unsigned char)*letter) * 0x9e3779b1U >> 2;
        tokens->ids[tokens->count] = (id | 1U << 29) * TOKEN_KINDS + kind;
        tokens->at[tokens->count] = (Span){start, (size_t)(next - start)};
    }
    if (isa)
        mark_operands(isa, text, tokens);
}

static unsigned replacement_cost(TokenId one, TokenId other) {
    if (one == other)
        return 0;
    return (token_kind(one) == TOKEN_MARK) == (token_kind(other) == TOKEN_MARK) ? 1 : 3;
}

static void fill_row(const uint8_t *above, uint8_t *row, TokenId id, const TokenId *other,
                     size_t count) {
    row[0] = above[0] + 1;
    for (size_t j = 0; j < count; j++) {
        unsigned replaced = above[j] + replacement_cost(id, other[j]);
        unsigned gap = MIN(above[j + 1], row[j]) + 1U;
        row[j + 1] = (uint8_t)MIN(replaced, gap);
    }
}

unsigned tokens_distance(const Tokens *own, const TokenId *other, size_t count) {
    const TokenId *ids = own->ids;
    size_t size = own->count;
    for (; size && count && *ids == *other; size--, count--, ids++)
        other++;
    for (; size && count && ids[size - 1] == other[count - 1]; size--)
        count--;
    uint8_t rows[2][MOST_TOKENS + 1] = {0};
    for (size_t j = 0; j <= count; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 0; i < size; i++)
        fill_row(rows[i % 2], rows[(i + 1) % 2], ids[i], other, count);
    return rows[size % 2][count];
}

/* The costs are those of the rows' ends, so that the steps come out from the start. */
void tokens_align(const Tokens *own, const Tokens *other, Alignment *alignment) {
    static _Thread_local uint8_t costs[MOST_TOKENS + 1][MOST_TOKENS + 1];
    TokenId reversed[MOST_TOKENS];
    for (size_t j = 0; j < other->count; j++)
        reversed[j] = other->ids[other->count - 1 - j];
    for (size_t j = 0; j <= other->count; j++)
        costs[0][j] = (uint8_t)j;
    for (size_t i = 0; i < own->count; i++)
        fill_row(costs[i], costs[i + 1], own->ids[own->count - 1 - i], reversed, other->count);
    size_t i = own->count;
    size_t j = other->count;
    for (size_t step = 0;; step++) {
        alignment->own[step] = (uint8_t)(own->count - i);
        alignment->other[step] = (uint8_t)(other->count - j);
        alignment->count = step;
        if (!i && !j)
            return;
        unsigned cost =
            i && j ? replacement_cost(own->ids[own->count - i], other->ids[other->count - j]) : 3;
        bool takes_both = cost < 2 && costs[i][j] == costs[i - 1][j - 1] + cost;
        bool takes_own = takes_both || (i && costs[i][j] == costs[i - 1][j] + 1);
        alignment->is_same[step] = takes_both && !cost;
        j -= takes_both || !takes_own;
        i -= takes_own;
    }
}
