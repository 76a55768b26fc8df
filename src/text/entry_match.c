#include "text/entry_match.h"

#include "text/ascii.h"

#include <string.h>

/* So that no entry makes a text slow to match. */
enum { MOST_STEPS = 1 << 14 };

const char *const piece_names[PIECE_KINDS] = {
    [PIECE_NUMBER] = "N",  [PIECE_HEX] = "HEX",    [PIECE_REGISTER] = "REG",
    [PIECE_WORD] = "WORD", [PIECE_OPERAND] = "OP", [PIECE_ANY] = "ANY"};

typedef struct {
    const Template *template;
    const char *text;
    Span mnemonic;
    Span *slots;
    unsigned steps;
} Matching;

static bool is_boundary(const char *text, const char *place) {
    return place == text || !((ascii_is_alnum(place[-1]) && ascii_is_alnum(*place)) ||
                              (place[-1] == '-' && ascii_is_digit(*place)));
}

const char *operand_end(const char *start) {
    for (int depth = 0; *start && (*start != ',' || depth > 0); start++)
        depth += (strchr("([{<", *start) != NULL) - (strchr(")]}>", *start) != NULL);
    return start;
}

static size_t word_size(const char *start) {
    size_t size = 0;
    while (ascii_is_alnum(start[size]))
        size++;
    return size;
}

static const char hex_digits[] = "0123456789abcdef";

/* A mnemonic, a qualifier and a register such as `ah` only look like hex. */
static size_t hex_size(const Matching *matching, const char *next, bool has_prefix) {
    if (has_prefix)
        return strspn(next, hex_digits);
    if (next <= matching->mnemonic.start + matching->mnemonic.size || next[-1] == '.')
        return 0;
    const char *word = next;
    while (word > matching->text && ascii_is_alnum(word[-1]))
        word--;
    return isa_register_set(matching->template->isa, word, word_size(word))
               ? 0
               : strspn(next, hex_digits);
}

/* The most that a piece can take here. */
static size_t longest_size(const Matching *matching, const TemplatePiece *piece, const char *next) {
    size_t sign = *next == '-' && ascii_is_digit(next[1]);
    switch (piece->kind) {
    case PIECE_LITERAL:
        return strncmp(next, piece->text.start, piece->text.size) == 0 ? piece->text.size : 0;
    case PIECE_NUMBER:
        return sign + strspn(next + sign, G_CSET_DIGITS);
    case PIECE_HEX:
        return hex_size(matching, next, piece > matching->template->pieces);
    case PIECE_REGISTER:
        return next > matching->mnemonic.start &&
                       isa_register_set(matching->template->isa, next, word_size(next))
                   ? word_size(next)
                   : 0;
    case PIECE_WORD:
        return word_size(next);
    case PIECE_OPERAND:
        return (size_t)(operand_end(next) - next);
    default:
        return strlen(next);
    }
}

/* Returns the match's end, or NULL. It goes as deep as there are pieces. */
// NOLINTNEXTLINE(misc-no-recursion)
static const char *match_rest(Matching *matching, size_t index, const char *next) {
    const Template *template = matching->template;
    if (index == template->count)
        return is_boundary(matching->text, next) && !(template->is_at_end && *next) ? next : NULL;
    const TemplatePiece *piece = &template->pieces[index];
    size_t longest = longest_size(matching, piece, next);
    size_t size = piece->kind == PIECE_WORD ? 1 : longest;
    size = piece->kind == PIECE_ANY ? 0 : MAX(size, 1);
    for (; size <= longest && matching->steps++ < MOST_STEPS; size++) {
        Span taken = matching->slots[index] = (Span){next, size};
        if ((piece->kind && !span_equal(matching->slots[piece->slot], taken)) ||
            (piece->kind == PIECE_ANY &&
             !(is_boundary(matching->text, next) && is_boundary(matching->text, next + size))))
            continue;
        const char *end = match_rest(matching, index + 1, next + size);
        if (end)
            return end;
    }
    return NULL;
}

bool template_find(const Template *template, const char *text, const char *from, Span *slots,
                   Span *match) {
    Matching matching = {template, text, text_mnemonic(template->isa, (Span){text, strlen(text)}),
                         slots};
    const TemplatePiece *first = template->pieces;
    for (; *from && (!template->is_at_start || from <= matching.mnemonic.start); from++) {
        bool follows_sign = first->kind == PIECE_HEX && from > text && from[-1] == '-';
        if ((!first->kind && *from != *first->text.start) ||
            (!is_boundary(text, from) && !follows_sign) ||
            (template->is_at_start && from != text && from != matching.mnemonic.start))
            continue;
        const char *end = match_rest(&matching, 0, from);
        if (end && end > from) {
            *match = (Span){from, (size_t)(end - from)};
            return true;
        }
    }
    return false;
}
