#include "input/string_literal.h"

#include <string.h>

const char *string_literal_end(const char *quote) {
    for (const char *at = quote + 1; *at && *at != '\n'; at++) {
        if (*at == *quote)
            return at;
        at += at[0] == '\\' && at[1] && at[1] != '\n';
    }
    return NULL;
}

/* Moves past at most `most` digits. Returns their value, or -1 if there is none. */
static int take_digits(const char **at, int base, int most) {
    int value = -1;
    for (int digit = 0; most-- && (digit = g_ascii_xdigit_value(**at)) >= 0 && digit < base; ++*at)
        value = MAX(value, 0) * base + digit;
    return value;
}

/* `*at` is after the backslash. Returns -1 for an escape that the two languages do not share. */
static int take_escape(const char **at) {
    static const char letters[] = "abfnrtv\\'\"";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"";
    const char *letter = **at ? strchr(letters, **at) : NULL;
    if (!letter && **at != 'x')
        return take_digits(at, 8, 3);
    ++*at;
    return letter ? meanings[letter - letters] : take_digits(at, 16, 2);
}

bool string_literal_parse(const char *body, bool is_python, Bytes *bytes, GError **error) {
    *bytes = (Bytes){0};
    for (const char *at = body; *at;) {
        bool is_hex_escape = g_str_has_prefix(at, "\\x");
        int value = (unsigned char)*at++;
        if (value > '~' || (value < ' ' && value != '\t'))
            return hex_refuse(error, body,
                              "has a character that is not printable ASCII. Write its bytes with "
                              "\\x.");
        if (value == '\\')
            value = take_escape(&at);
        if (value < 0 || value > UINT8_MAX)
            return hex_refuse(error, body, "has an escape that is no byte. Write it as \\xNN.");
        if (is_hex_escape && !is_python && g_ascii_isxdigit(*at))
            return hex_refuse(error, body,
                              "has a \\x with over two digits, which C and Python read "
                              "differently. Put b before a string of Python.");
        if (!hex_append_byte(bytes, (uint8_t)value, error))
            return false;
    }
    return true;
}
