#include "input/directive.h"

#include "base/words.h"
#include "input/conventions.h"
#include "input/lines.h"
#include "input/shape.h"

#include <string.h>

/* What says an operand's size, where the directive's name does not. */
typedef enum { BY_NAME, BY_ARCHITECTURE, BY_VALUE, BY_DIGITS } Sizing;

typedef struct {
    const char *names;
    Sizing sizing;
    unsigned size;
    bool is_instruction; /* stored as instruction words, and not as one number */
} Directive;

static const Directive directives[] = {
    {".byte db", BY_NAME, 1},
    {".2byte .short .hword .half dw", BY_NAME, 2},
    {".4byte .long .int dd", BY_NAME, 4},
    {".8byte .quad .xword .dword dq", BY_NAME, 8},
    {".word", BY_ARCHITECTURE},
    {".inst.n", BY_NAME, 2, true},
    {".inst.w", BY_NAME, 4, true},
    {".inst", BY_VALUE, 0, true},
    {".insn", BY_DIGITS, 0, true},
};

static const Directive *directive_of(const char *statement) {
    g_autofree char *name = g_ascii_strdown(statement, (gssize)strcspn(statement, " \t"));
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++)
        if (words_include(directives[i].names, name))
            return &directives[i];
    return NULL;
}

bool directive_starts(const char *line) {
    /* NASM's `db` and `dd` are hex too. */
    static Shape start = {"^(?:\\.|\\w\\w\\s+0[xX])"};
    return shape_fits(&start, line, NULL) && directive_of(line);
}

typedef struct {
    uint64_t value;
    size_t digits;
} Operand;

/* A lone digit is the same in any base. */
static bool parse_operand(const char *text, Operand *operand, GError **error) {
    static Shape number = {"^(?|0[xX](" HEX "{1,16})|(\\d))$"};
    Match match;
    if (!shape_fits(&number, text, &match))
        return hex_refuse(error, text, "is not hex. Write each of a directive's numbers with 0x.");
    *operand = (Operand){g_ascii_strtoull(text, NULL, 16), match.end[1] - match.start[1]};
    return true;
}

/* 0 if nothing says it. */
static unsigned size_of(const Notation *notation, const Directive *directive, Operand operand) {
    const Encoding *encoding = &notation->isa->encoding;
    unsigned written = operand.digits % 2 ? 0 : (unsigned)operand.digits / 2;
    if (directive->sizing == BY_ARCHITECTURE) {
        unsigned size = conventions_word_directive(notation->conventions, notation->isa);
        return size || written != 4 ? size : written;
    }
    if (directive->sizing == BY_DIGITS)
        return notation->word_sizes >> written & 1 ? written : 0;
    for (unsigned size = 1; directive->sizing == BY_VALUE && size <= sizeof operand.value; size++)
        if (encoding_allows_length(encoding, size) && number_fits(operand.value, size))
            return size;
    return directive->size;
}

static bool append_operand(const Notation *notation, const Directive *directive, unsigned size,
                           uint64_t value, Bytes *input, GError **error) {
    if (!directive->is_instruction)
        return hex_append_number(notation->isa, input, value, size, error);
    g_autofree char *digits = g_strdup_printf("%0*" G_GINT64_MODIFIER "x", (int)(2 * size), value);
    Bytes words;
    return hex_parse_in_order(notation, HEX_ORDER_WORD, digits, &words, error) &&
           hex_append(input, &words, error);
}

static bool take_statement(const Notation *notation, const char *statement, Bytes *input,
                           GError **error) {
    const Directive *directive = directive_of(statement);
    if (!directive || (directive->is_instruction && !notation->word_sizes))
        return hex_refuse(error, statement,
                          "is no directive that gives bytes on %s. Use .byte, and # before a "
                          "comment.",
                          notation->isa->name);
    g_auto(GStrv) operands = split_at(statement + strcspn(statement, " \t"), ", \t");
    if (!*operands)
        return hex_refuse(error, statement, "holds no bytes. Write its numbers with 0x.");
    /* In `.insn 4, 0x13` the first number is the size. */
    bool is_sized = directive->sizing == BY_DIGITS && g_strv_length(operands) == 2;
    Operand given = {0};
    if (is_sized && !parse_operand(operands[0], &given, error))
        return false;
    for (char **text = operands + is_sized; *text; text++) {
        Operand operand = {0};
        if (!parse_operand(*text, &operand, error))
            return false;
        operand.digits = is_sized ? 2 * MIN(given.value, (uint64_t)MAX_BYTES + 1) : operand.digits;
        unsigned size = size_of(notation, directive, operand);
        if (!size || !number_fits(operand.value, size))
            return hex_refuse(error, statement,
                              "has a number whose size is %s on %s. Use .2byte, .4byte or .8byte.",
                              size ? "too great" : "not known", notation->isa->name);
        if (!append_operand(notation, directive, size, operand.value, input, error))
            return false;
    }
    return true;
}

/* To an assembler a semicolon starts a statement. After a blank, and with no directive to follow,
 * it starts a comment, as in objdump's `.inst 0xffffffff ; undefined`. */
static char *statements_of(const char *line) {
    static Shape directive_follows = {"^[^#@/]*;\\s*\\."};
    GString *kept = g_string_new(NULL);
    for (const char *at = line; *at;) {
        bool parts =
            *at == ';' && (!g_ascii_isspace(at[-1]) || shape_fits(&directive_follows, at, NULL));
        size_t comment = parts ? 0 : comment_size(line, at);
        g_string_append_c(kept, comment ? ' ' : *at);
        at += MAX(comment, 1);
    }
    return g_string_free(kept, FALSE);
}

bool directive_parse(const Notation *notation, const char *line, Bytes *input, GError **error) {
    *input = (Bytes){0};
    g_autofree char *text = statements_of(line);
    g_auto(GStrv) statements = split_at(text, ";");
    for (char **statement = statements; *statement; statement++)
        if (*g_strstrip(*statement) && !take_statement(notation, *statement, input, error))
            return false;
    return true;
}
