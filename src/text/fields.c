#include "text/fields.h"

#include "text/ascii.h"

#include <string.h>

static const bool is_separator[256] = {
    [' '] = true, [','] = true, ['('] = true, [')'] = true, ['['] = true,
    [']'] = true, ['{'] = true, ['}'] = true, [':'] = true, ['!'] = true,
};

static bool separates(Span text, size_t index) {
    return is_separator[(unsigned char)text.start[index]];
}

bool span_equal(Span a, Span b) {
    return a.size == b.size && memcmp(a.start, b.start, a.size) == 0;
}

Span text_body(const Isa *isa, const char *text) {
    const char *comment = isa->comment ? isa->comment : "";
    const char *end = strchrnul(text, *comment);
    while (*end && strncmp(end, comment, strlen(comment)) != 0)
        end = strchrnul(end + 1, *comment);
    Span body = {text, (size_t)(end - text)};
    while (body.size && text[body.size - 1] == ' ')
        body.size--;
    return body;
}

void fields_split(Span text, Fields *fields) {
    fields->count = 0;
    for (size_t i = 0; i < text.size && fields->count < MAX_FIELDS; i++) {
        size_t start = i;
        while (i < text.size && !separates(text, i))
            i++;
        if (i > start)
            fields->at[fields->count++] = (Span){text.start + start, i - start};
    }
}

static size_t field_end(Span text, size_t start) {
    while (start < text.size && !separates(text, start))
        start++;
    return start;
}

/* Labelling asks this for every flipped bit, so it walks the texts once and splits neither. */
int fields_difference(Span before, Span after) {
    size_t shorter = MIN(before.size, after.size);
    size_t same = 0;
    size_t field_start = 0;
    int index = 0;
    for (; same < shorter && before.start[same] == after.start[same]; same++) {
        if (separates(before, same)) {
            index += same > field_start;
            field_start = same + 1;
        }
    }
    if (same == before.size && same == after.size)
        return FIELDS_SAME;
    size_t before_end = field_end(before, same);
    size_t after_end = field_end(after, same);
    bool both_have_it = before_end > field_start && after_end > field_start;
    bool rest_is_same = span_equal((Span){before.start + before_end, before.size - before_end},
                                   (Span){after.start + after_end, after.size - after_end});
    return both_have_it && rest_is_same && index < MAX_FIELDS ? index : FIELDS_RESHAPED;
}

bool fields_are_subsequence(const Fields *part, const Fields *whole) {
    size_t found = 0;
    for (size_t i = 0; i < whole->count && found < part->count; i++)
        found += span_equal(part->at[found], whole->at[i]);
    return found == part->count;
}

static bool is_number_mark(char next) {
    return next == '$' || next == '#' || next == '*' || next == '+';
}

bool field_number(Span field, uint64_t *value) {
    size_t i = 0;
    while (i < field.size && is_number_mark(field.start[i]))
        i++;
    bool negative = i < field.size && field.start[i] == '-';
    i += negative;
    bool hex =
        i + 2 < field.size && field.start[i] == '0' && ascii_lower(field.start[i + 1]) == 'x';
    unsigned base = hex ? 16 : 10;
    i += hex ? 2 : 0;
    if (i == field.size)
        return false;
    uint64_t magnitude = 0;
    for (; i < field.size; i++) {
        unsigned digit = ascii_digit_value(field.start[i]);
        if (digit >= base)
            return false;
        magnitude = magnitude * base + digit;
    }
    *value = negative ? 0 - magnitude : magnitude;
    return true;
}

bool text_field_number(Span text, size_t index, uint64_t *value) {
    Fields fields;
    fields_split(text, &fields);
    return index < fields.count && field_number(fields.at[index], value);
}

/* A prefix is known by what stands before its dot, as a prefix may spell out its bits. */
Span text_mnemonic(const Isa *isa, Span text) {
    const char *end = text.start + text.size;
    const LexiconEntry *no_word = lexicon_root(&isa->lexicon) - LEXICON_ROOT + LEXICON_NO_WORD;
    for (const char *next = text.start; next < end; next++) {
        const char *start = next;
        const LexiconEntry *entry = lexicon_root(&isa->lexicon);
        for (; next < end && *next != ' ' && *next != '.' && entry != no_word; next++)
            entry = lexicon_step(&isa->lexicon, entry, *next);
        while (next < end && *next != ' ')
            next++;
        if (!isa->encoding.prefix_bytes.size || !entry->is_prefix)
            return (Span){start, (size_t)(next - start)};
    }
    return (Span){end, 0};
}

static Span whole_mnemonic(const Isa *isa, const char *text) {
    return text_mnemonic(isa, (Span){text, strlen(text)});
}

static bool start_alike(Span one, Span other) {
    return memcmp(one.start, other.start, MIN(one.size, other.size)) == 0;
}

bool mnemonics_resemble(const Isa *isa, const char *one, const char *other) {
    return start_alike(whole_mnemonic(isa, one), whole_mnemonic(isa, other));
}

bool texts_resemble(const Isa *isa, const char *one, const char *other) {
    Span first = whole_mnemonic(isa, one);
    Span second = whole_mnemonic(isa, other);
    const char *operands = first.start + first.size;
    return start_alike(first, second) ||
           (strchr(operands, ',') && g_str_equal(operands, second.start + second.size));
}
