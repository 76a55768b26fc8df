/* GLib's own are calls into its library, which cost too much for each character of each answer. */
#pragma once

#include <stdbool.h>

static inline bool ascii_is_digit(char next) {
    return (unsigned char)(next - '0') < 10;
}

static inline bool ascii_is_letter(char next) {
    return (unsigned char)((next | ' ') - 'a') < 26;
}

static inline bool ascii_is_alnum(char next) {
    return ascii_is_letter(next) || ascii_is_digit(next);
}

static inline bool ascii_is_word_part(char next) {
    return ascii_is_alnum(next) || next == '_';
}

static inline char ascii_lower(char next) {
    return (char)((unsigned char)(next - 'A') < 26 ? next | ' ' : next);
}

/* 16 or more for what is no hex digit. */
static inline unsigned ascii_digit_value(char next) {
    if (ascii_is_digit(next))
        return (unsigned)(next - '0');
    return ascii_is_letter(next) ? (unsigned)((next | ' ') - 'a') + 10 : 16;
}
