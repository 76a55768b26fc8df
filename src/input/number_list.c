#include "input/number_list.h"

#include "base/words.h"
#include "input/shape.h"

#include <string.h>

/* As C and Python write them: 0x90, 144, 0220, 0b10010000 and 0x90u. */
static bool parse_integer(const char *word, guint64 *value) {
    static Shape integer = {"(?i)^(0x|0b|0(?=\\d)|)(" HEX "+)[ul]{0,3}$"};
    Match match;
    if (!shape_fits(&integer, word, &match))
        return false;
    unsigned base = match.end[1] ? 8 : 10;
    if (match.end[1] == 2)
        base = g_ascii_tolower(word[1]) == 'x' ? 16 : 2;
    g_autofree char *digits = match_group(word, &match, 2);
    return g_ascii_string_to_unsigned(digits, base, 0, UINT64_MAX, value, NULL);
}

static bool parse_elements(const Isa *isa, const char *text, unsigned size, Bytes *input,
                           GError **error) {
    *input = (Bytes){0};
    g_auto(GStrv) words = split_at(text, ",; \t");
    for (char **word = words; *word; word++) {
        guint64 value = 0;
        if (!parse_integer(*word, &value) || !number_fits(value, size))
            return hex_refuse(error, *word,
                              "is no number of %u bits without a sign. Write each element with 0x.",
                              8 * size);
        if (!hex_append_number(isa, input, value, size, error))
            return false;
    }
    return true;
}

bool number_list_parse(const Notation *notation, const char *text, bool is_code,
                       unsigned element_size, Bytes *input, GError **error) {
    static Shape has_base = {"(?i)\\b(?:0x|0b[01]{8}\\b)"};
    static Shape has_word = {"(?i)\\b0x" HEX "{3}"};
    static Shape has_bare_number = {"(?i)(?:^|[,;\\s])(?!0x)\\w"};
    static Shape may_be_decimal = {"^(?:[,\\s]*[1-9]\\d\\b)+[,\\s]*$"};
    if (element_size)
        return parse_elements(notation->isa, text, element_size, input, error);
    /* Without a type, the order of a word's bytes is as open as in plain hex. */
    if (shape_fits(&has_word, text, NULL) && !shape_fits(&has_bare_number, text, NULL))
        return hex_parse(notation, text, input, error);
    if (is_code || shape_fits(&has_base, text, NULL))
        return parse_elements(notation->isa, text, 1, input, error);
    if (shape_fits(&may_be_decimal, text, NULL))
        return hex_refuse(error, text,
                          "in brackets may be decimal or hex. Leave out the brackets for hex, or "
                          "write bytes([...]) for decimal.");
    return hex_parse(notation, text, input, error);
}
