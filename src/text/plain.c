#include "text/plain.h"

#include "text/ascii.h"

#include <string.h>

enum { LONGEST_HEX_NUMBER = sizeof "0x0123456789abcdef" - 1 };

void append_decimal(GString *text, int64_t value, bool plus_sign) {
    char digits[24];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        digits[--start] = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0 || plus_sign)
        digits[--start] = value < 0 ? '-' : '+';
    g_string_append_len(text, digits + start, (gssize)(sizeof digits - start));
}

/* The size of the hex number, with its sign, that starts at `index`; 0 if none does. */
static size_t hex_number_size(Span text, size_t index) {
    size_t digits = index + (text.start[index] == '-' || text.start[index] == '+');
    if (text.start[digits] != '0' || ascii_lower(text.start[digits + 1]) != 'x' ||
        (digits > 0 && g_ascii_isalnum(text.start[digits - 1])))
        return 0;
    size_t end = digits;
    while (end < text.size && g_ascii_isalnum(text.start[end]))
        end++;
    return end - digits <= LONGEST_HEX_NUMBER ? end - index : 0;
}

static bool is_needless_space(Span text, size_t index) {
    return text.start[index] == ' ' && (index == 0 || strchr(" ,([{", text.start[index - 1]) ||
                                        strchr(",)]}", text.start[index + 1]));
}

static void make_plain(Span body, GString *plain) {
    const char *text = body.start;
    g_string_truncate(plain, 0);
    for (size_t i = 0; i < body.size; i++) {
        Span number = {text + i, hex_number_size(body, i)};
        uint64_t value = 0;
        if (number.size && field_number(number, &value)) {
            bool adds = text[i] == '+' || (text[i] == '-' && i > 0 && g_ascii_isalnum(text[i - 1]));
            /* An offset of -0 may have an encoding of its own. */
            g_string_append(plain, !value && text[i] == '-' && !adds ? "-" : "");
            append_decimal(plain, (int64_t)value, adds);
            i += number.size - 1;
        } else if (!is_needless_space(body, i)) {
            g_string_append_c(plain, ascii_lower(text[i]));
        }
    }
}

void text_make_plain(const Isa *isa, const char *text, GString *plain) {
    make_plain(text_body(isa, text), plain);
}

/* The sign of a number is none. */
static bool is_operator(const char *text) {
    return strchr("+-*", *text) && !(*text == '-' && ascii_is_digit(text[1]));
}

void text_make_tight(GString *text) {
    char old[TEXT_CAPACITY];
    g_strlcpy(old, text->str, sizeof old);
    make_plain((Span){old, strlen(old)}, text);
    size_t size = 0;
    int depth = 0;
    for (const char *next = text->str; *next; next++) {
        const char *last = size ? &text->str[size - 1] : " ";
        depth += (*next == '[' || *next == '(') - (*next == ']' || *next == ')');
        if (*next == ' ' && (*last == ' ' || !next[1] ||
                             (depth > 0 && (strchr("+-*", *last) || is_operator(next + 1)))))
            continue;
        size -= *next == '-' && *last == '+';
        text->str[size++] = *next;
    }
    g_string_truncate(text, size);
}
