/*  literal = [declaration] values | declaration numbers
 *  values  = value {[comma] value} [comma]
 *  value   = string | [function] bracket (values | numbers) bracket
 *
 * Inside brackets, and between the strings of a declaration in C, it may go on in the next line. */
#include "input/literal.h"

#include "base/error.h"
#include "input/declaration.h"
#include "input/lines.h"
#include "input/number_list.h"
#include "input/shape.h"
#include "input/string_literal.h"

#include <string.h>

enum { DEEPEST = 8 };

static const char openers[] = "[{(";
static const char closers[] = "]})";

typedef enum { STRINGS_UNKNOWN, STRINGS_OF_HEX, STRINGS_OF_BYTES } StringKind;

static const struct {
    const char *name;
    bool wants_hex;
} functions[] = {
    {"bytes("},
    {"bytearray("},
    {"bytes.fromhex(", true},
    {"bytearray.fromhex(", true},
    {"unhexlify(", true},
    {"binascii.unhexlify(", true},
};

typedef struct {
    const Notation *notation;
    const char *start;
    const char *at;
    Declaration declaration;
    unsigned depth;
    bool is_in_call;
    bool is_python;     /* a string had b before it */
    bool wants_hex;     /* a function says that its strings are hex */
    StringKind strings; /* of those so far */
    GError **error;
} Parser;

static int function_at(const char *at) {
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (strncmp(at, functions[i].name, strlen(functions[i].name)) == 0)
            return (int)i;
    return -1;
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static bool starts_string(const char *at) {
    return is_one_of(*at, "'\"`") || (*at == 'b' && is_one_of(at[1], "'\""));
}

static bool starts_value(const char *at) {
    return starts_string(at) || is_one_of(*at, openers) || function_at(at) >= 0;
}

bool literal_starts(const char *line) {
    return starts_value(line + strspn(line, ", \t")) || declaration_starts(line);
}

static bool refuse(const Parser *parser, const char *problem) {
    return hex_refuse(parser->error, parser->start, "%s", problem);
}

static bool refuse_stray(const Parser *parser) {
    if (!*parser->at || parser->at - parser->start > LINE_LIMIT)
        return fail(parser->error, "a bracket is never closed. Close it after the instruction.");
    return hex_refuse(parser->error, parser->at,
                      "is no part of a string or a list of bytes. Give the literal alone, and # "
                      "before a comment.");
}

/* Where the blanks and comments at `at` end. */
static const char *past_blanks(const Parser *parser, const char *at, bool spans_lines) {
    for (size_t size = 1; size; at += size) {
        size = strspn(at, spans_lines ? " \t\n" : " \t");
        if (!size)
            size = at[0] == '\\' && at[1] == '\n' ? 2 : comment_size(parser->start, at);
    }
    return at;
}

static void skip_blanks(Parser *parser) {
    bool is_open_in_c =
        parser->declaration.element_size && parser->strings && parser->at[-1] == '"';
    const char *beyond = past_blanks(parser, parser->at, parser->depth || is_open_in_c);
    parser->at = parser->depth || *beyond == '"' ? beyond : past_blanks(parser, parser->at, false);
}

/* Fails where a string could be either kind. */
static bool choose_kind(const Parser *parser, const char *body, StringKind *kind) {
    static Shape plain_hex = {"^(?:(?:0[xX])?" HEX "{2}[-:;, \\t]*)+(?<=" HEX ")$"};
    static Shape parted_escapes = {"^\\\\x" HEX "{2}(?:[, ]+\\\\x" HEX "{2})+$"};
    bool holds_bytes = parser->is_python || parser->declaration.element_size;
    bool is_doubtful = shape_fits(holds_bytes ? &plain_hex : &parted_escapes, body, NULL);
    *kind = holds_bytes || strchr(body, '\\') ? STRINGS_OF_BYTES : STRINGS_OF_HEX;
    if (parser->wants_hex || parser->strings == STRINGS_OF_BYTES)
        *kind = parser->wants_hex ? STRINGS_OF_HEX : STRINGS_OF_BYTES;
    else if (is_doubtful || (parser->strings && parser->strings != *kind))
        return refuse(parser, "may be hex, or a string whose characters are the bytes. Give hex "
                              "without quotes, or write every byte of the string with \\x.");
    return true;
}

static bool take_string(Parser *parser, Bytes *bytes) {
    parser->is_python |= *parser->at == 'b';
    const char *quote = parser->at + (*parser->at == 'b');
    const char *end = string_literal_end(quote);
    if (!end)
        return refuse(parser, "has a quote that is never closed. Close it on the same line.");
    parser->at = end + 1;
    g_autofree char *body = g_strndup(quote + 1, (size_t)(end - quote - 1));
    StringKind kind = STRINGS_UNKNOWN;
    if (!*body)
        return true;
    if (!choose_kind(parser, body, &kind))
        return false;
    parser->strings = kind;
    if (kind == STRINGS_OF_BYTES)
        return string_literal_parse(body, parser->is_python, bytes, parser->error);
    HexOrder order = parser->wants_hex ? HEX_ORDER_MEMORY : parser->notation->order;
    return hex_parse_in_order(parser->notation, order, body, bytes, parser->error);
}

static bool is_at(const Parser *parser, char closer) {
    return *parser->at == closer || (closer == '\n' && !*parser->at);
}

static bool take_numbers(Parser *parser, char closer, Bytes *bytes) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (!is_at(parser, closer)) {
        const char *next = past_blanks(parser, parser->at, parser->depth);
        bool is_blank = next > parser->at;
        if (!is_blank && (!*next || is_one_of(*next, closers) || text->len > LINE_LIMIT))
            return refuse_stray(parser);
        g_string_append_c(text, is_blank ? ' ' : *next);
        parser->at = is_blank ? next : next + 1;
    }
    return number_list_parse(
        parser->notation, g_strchomp(text->str), parser->declaration.size || parser->is_in_call,
        parser->is_in_call ? 1 : parser->declaration.element_size, bytes, parser->error);
}

static bool take_values(Parser *parser, char closer, Bytes *bytes);

/* NOLINTNEXTLINE(misc-no-recursion): it ends at DEEPEST */
static bool take_brackets(Parser *parser, Bytes *bytes) {
    int function = function_at(parser->at);
    if (function >= 0) {
        parser->is_in_call = true;
        parser->wants_hex = functions[function].wants_hex;
        parser->at += strlen(functions[function].name) - 1;
    }
    char closer = closers[strchr(openers, *parser->at++) - openers];
    if (++parser->depth > DEEPEST)
        return refuse(parser, "has too many brackets. Give one list of bytes.");
    skip_blanks(parser);
    /* Python's bytes(3) is three zeros. */
    bool has_values = function >= 0 || starts_value(parser->at);
    if (!(has_values ? take_values : take_numbers)(parser, closer, bytes))
        return false;
    parser->depth--;
    parser->at++;
    return true;
}

/* Strings side by side are joined. So are values between commas, if each is one byte. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool take_values(Parser *parser, char closer, Bytes *bytes) {
    bool is_closed = false;
    bool is_parted = false;
    bool is_list = false;
    bool has_long_value = false;
    for (skip_blanks(parser); !is_at(parser, closer); skip_blanks(parser)) {
        if (is_one_of(*parser->at, ",;")) {
            is_parted = bytes->size;
            parser->at++;
            continue;
        }
        if (!starts_value(parser->at))
            return refuse_stray(parser);
        bool is_string = starts_string(parser->at);
        Bytes value = {0};
        if (!(is_string ? take_string : take_brackets)(parser, &value))
            return false;
        is_list |= is_parted && value.size;
        has_long_value |= value.size > 1;
        if (is_closed || (!is_string && bytes->size) || (is_list && has_long_value))
            return hex_refuse_several(parser->error, parser->start);
        is_closed = !is_string;
        if (!hex_append(bytes, &value, parser->error))
            return false;
    }
    return true;
}

bool literal_read(const Notation *notation, const char **at, Bytes *input, GError **error) {
    *input = (Bytes){0};
    Parser parser = {.notation = notation, .start = *at + strspn(*at, " \t"), .error = error};
    g_autofree char *line = line_at(parser.start);
    if (!declaration_parse(line, &parser.declaration, error))
        return false;
    parser.at = past_blanks(&parser, parser.start + parser.declaration.size, true);
    bool is_number = g_ascii_strncasecmp(parser.at, "0x", 2) == 0;
    if (!(is_number ? take_numbers : take_values)(&parser, '\n', input))
        return false;
    *at = line_after(parser.at);
    return input->size || refuse(&parser, "holds no bytes. Write each byte as two hex digits.");
}
