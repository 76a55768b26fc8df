#include "text/instruction.h"

#include "text/ascii.h"

#include <string.h>

typedef struct {
    const Isa *isa;
    Instruction *instruction;
    const char *next;
    const char *end;
    Operand *operand;
    char closer;     /* of the open bracket, or 0 */
    Role inside;     /* of terms in that bracket; ROLE_BASE for an address */
    unsigned commas; /* in it so far */
} Parser;

/* A bracket right after a name or a list picks an element, as in v0.b[1] or st(1). */
static bool opens_address(const char *text, const char *bracket) {
    const char *word = bracket;
    while (word > text && ascii_is_word_part(word[-1]))
        word--;
    if (word == bracket)
        return word == text || word[-1] != '}';
    return ascii_is_digit(*word) && (word == text || word[-1] != '.');
}

bool text_has_brackets_of_address(const char *text) {
    for (const char *bracket = text; (bracket = strpbrk(bracket, "([")); bracket++)
        if (opens_address(text, bracket))
            return true;
    return false;
}

static Term *last_term(const Parser *parser) {
    return parser->operand->count ? &parser->instruction->terms[parser->instruction->term_count - 1]
                                  : NULL;
}

static void add_term(Parser *parser, Term term) {
    Instruction *instruction = parser->instruction;
    parser->next = term.word.start + term.word.size;
    instruction->is_malformed |= instruction->term_count == MAX_TERMS;
    if (instruction->term_count == MAX_TERMS)
        return;
    instruction->terms[instruction->term_count++] = term;
    parser->operand->count++;
}

static Span word_from(const Parser *parser, const char *start) {
    if (start >= parser->end)
        return (Span){parser->end, 0};
    const char *end = start + 1;
    while (end < parser->end && ascii_is_word_part(*end))
        end++;
    return (Span){start, (size_t)(end - start)};
}

static Role role_in_address(const Parser *parser, const Term *term) {
    const Term *last = last_term(parser);
    bool is_multiplied = term->word.start[-1] == '*' || term->word.start[term->word.size] == '*';
    if (term->kind == TERM_REGISTER)
        return is_multiplied || parser->commas || (last && last->role == ROLE_BASE) ? ROLE_INDEX
                                                                                    : ROLE_BASE;
    if (term->kind == TERM_NAME || is_multiplied || parser->commas >= 2)
        return ROLE_SCALE;
    /* In 8(0), the 0 is a register by its number. */
    if (parser->closer == ')')
        return parser->commas ? ROLE_INDEX : ROLE_BASE;
    return ROLE_DISPLACEMENT;
}

/* A register, a number or a name; 1to16 is a name. */
static Term read_word(const Parser *parser) {
    Term term = {.kind = TERM_NAME, .word = word_from(parser, parser->next), .value = -1};
    uint64_t value = 0;
    if (ascii_is_letter(*parser->next) || *parser->next == '_') {
        term.name = lexicon_find(&parser->isa->lexicon, term.word.start, term.word.size);
        term.kind = term.name->register_set_size ? TERM_REGISTER : TERM_NAME;
        for (size_t i = 0; i < term.word.size; i++)
            if (ascii_is_digit(term.word.start[i]))
                term.value = MAX(term.value, 0) % G_MAXINT * 10 + term.word.start[i] - '0';
    } else if (term.word.start[term.word.size] == '.') {
        char *end = NULL;
        double real = g_ascii_strtod(parser->next, &end);
        term.kind = TERM_NUMBER;
        term.word.size = MAX(term.word.size, (size_t)(MIN(end, parser->end) - parser->next));
        memcpy(&term.value, &real, sizeof real);
    } else if (field_number(term.word, &value)) {
        term.kind = TERM_NUMBER;
        term.value = (int64_t)value;
    }
    return term;
}

static void take_word(Parser *parser) {
    Term term = read_word(parser);
    const Term *last = last_term(parser);
    const char *before = term.word.start - 1;
    if (parser->closer)
        term.role = parser->inside == ROLE_BASE ? role_in_address(parser, &term) : parser->inside;
    else if (term.kind == TERM_NUMBER && *parser->operand->text.start == '.')
        term.role = ROLE_TARGET;
    else if (term.kind == TERM_NUMBER && parser->isa->bare_numbers_are_addresses &&
             parser->operand->text.start + strcspn(parser->operand->text.start, "$#") > before)
        term.role = ROLE_DISPLACEMENT;
    /* Only a name takes another word after a blank, as in `lsl 3`. */
    parser->instruction->is_malformed |= last && last->kind != TERM_NAME && *before == ' ' &&
                                         before == last->word.start + last->word.size;
    add_term(parser, term);
}

/* {v0-v3} is a list, as is {d29-d32} with no such register, and {rn-sae} a decoration. */
static bool opens_list(const Parser *parser) {
    Span word = word_from(parser, parser->next + 1 + (parser->next[1] == ' '));
    bool is_range = word.start[word.size] == '-';
    if (is_range)
        word = word_from(parser, word.start + word.size + 1);
    return parser->next[1] == '}' ||
           (is_range && word.size && ascii_is_digit(word.start[word.size - 1])) ||
           isa_register_set(parser->isa, word.start, word.size);
}

static void open_bracket(Parser *parser) {
    char opener = *parser->next;
    Term *last = last_term(parser);
    parser->instruction->is_malformed |= parser->closer != 0;
    parser->closer = (char)(opener == '(' ? ')' : opener + 2);
    parser->commas = 0;
    if (opener == '{') {
        bool is_list = !last && opens_list(parser);
        parser->inside = is_list ? ROLE_OPERAND : ROLE_DECORATION;
    } else if (opens_address(parser->operand->text.start, parser->next)) {
        parser->inside = ROLE_BASE;
        parser->instruction->is_malformed |= parser->next[1] == parser->closer;
        if (last && last->kind == TERM_NUMBER)
            last->role = ROLE_DISPLACEMENT;
    } else {
        parser->inside = ROLE_ELEMENT;
    }
    if (parser->inside == ROLE_BASE || parser->inside == ROLE_OPERAND)
        parser->operand->kind = parser->inside == ROLE_BASE ? OPERAND_ADDRESS : OPERAND_LIST;
}

static void take_punctuation(Parser *parser) {
    static const bool are_harmless[256] = {
        [' '] = true, ['%'] = true, ['$'] = true, ['#'] = true, ['*'] = true, ['+'] = true,
        ['-'] = true, ['.'] = true, [':'] = true, ['='] = true, ['/'] = true};
    char next = *parser->next;
    Term *last = last_term(parser);
    if (next == '(' || next == '[' || next == '{')
        open_bracket(parser);
    else if (next == parser->closer)
        parser->closer = 0;
    else if (next == ',')
        parser->commas++;
    else if (next == ':' && !parser->closer && last && last->kind == TERM_REGISTER)
        last->role = ROLE_SEGMENT;
    else if (!are_harmless[(unsigned char)next])
        parser->instruction->is_malformed = true;
    parser->next++;
}

static void take_token(Parser *parser) {
    const char *next = parser->next;
    bool follows_word = ascii_is_word_part(next[-1]) && ascii_is_word_part(next[1]);
    bool is_minus = *next == '-' && parser->inside != ROLE_DECORATION;
    if (ascii_is_word_part(*next) || (*next == '-' && ascii_is_digit(next[1])))
        take_word(parser);
    else if ((*next == '.' || *next == '/') && follows_word)
        add_term(parser, (Term){TERM_NAME, ROLE_QUALIFIER, word_from(parser, next + 1)});
    else if (*next == '!' || *next == '^' || is_minus)
        add_term(parser, (Term){TERM_NAME, ROLE_MARK, {next, 1}});
    else
        take_punctuation(parser);
}

static void take_operand(Parser *parser) {
    Instruction *instruction = parser->instruction;
    while (parser->next < parser->end && *parser->next == ' ')
        parser->next++;
    Operand *operand = parser->operand = &instruction->operands[instruction->operand_count++];
    *operand = (Operand){OPERAND_NAME, {parser->next, 0}, instruction->term_count, 0};
    parser->inside = ROLE_OPERAND;
    while (parser->next < parser->end && (*parser->next != ',' || parser->closer))
        take_token(parser);
    operand->text.size = (size_t)(parser->next - operand->text.start);
    const Term *first = &instruction->terms[operand->first];
    if (operand->kind == OPERAND_NAME && operand->count)
        operand->kind =
            role_is_in_address(first->role) ? OPERAND_ADDRESS : (OperandKind)first->kind;
    instruction->is_malformed |=
        parser->closer || (!operand->count && operand->kind != OPERAND_LIST);
}

/* An immediate is as wide as the widest register beside it, and a displacement as its base. */
static void find_widths(const Isa *isa, Instruction *instruction) {
    unsigned of_values = 0;
    unsigned of_addresses = isa->encoding.address_bits;
    Term *end = instruction->terms + instruction->term_count;
    for (const Term *term = instruction->terms; term < end; term++) {
        unsigned bits =
            term->kind == TERM_REGISTER && term->name->bits <= 64 ? term->name->bits : 0;
        of_values = term->role == ROLE_OPERAND ? MAX(of_values, bits) : of_values;
        of_addresses = term->role == ROLE_BASE && bits ? bits : of_addresses;
    }
    for (Term *term = instruction->terms; term < end; term++) {
        term->bits = term->role == ROLE_DISPLACEMENT ? of_addresses : of_values;
        term->bits = term->role == ROLE_TARGET ? isa->encoding.address_bits : term->bits;
    }
}

void instruction_parse(const Isa *isa, const char *text, Instruction *instruction) {
    Span body = text_body(isa, text);
    Span mnemonic = instruction->mnemonic = text_mnemonic(isa, body);
    instruction->prefixes = (Span){text, (size_t)(mnemonic.start - text)};
    instruction->operand_count = instruction->term_count = 0;
    instruction->is_malformed = !mnemonic.size;
    for (size_t i = 0; i < mnemonic.size; i++)
        instruction->is_malformed |=
            !ascii_is_word_part(mnemonic.start[i]) && !strchr(".+-", mnemonic.start[i]);
    Parser parser = {isa, instruction, mnemonic.start + mnemonic.size, body.start + body.size};
    while (parser.next < parser.end && instruction->operand_count < MAX_OPERANDS) {
        parser.next++;
        take_operand(&parser);
    }
    instruction->is_malformed |= parser.next < parser.end;
    find_widths(isa, instruction);
}
