#include "input/hex.h"

#include "base/error.h"

#include <string.h>

enum { SHOWN_LIMIT = 60 };

typedef enum { GROUP_BARE = 1, GROUP_NUMBER = 2, GROUP_ESCAPE = 4 } GroupKind;

typedef struct {
    const Notation *notation;
    const char *text;
    const char *next;
    Bytes *input;
    unsigned kinds;     /* of all groups so far */
    unsigned last_size; /* of the last group */
    bool has_long_group;
    bool has_gap;
    bool lacks_gap;
    bool is_list; /* a comma parts two groups */
    GError **error;
} Scan;

bool hex_refuse(GError **error, const char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    size_t size = strcspn(text, "\n");
    g_autofree char *start = g_strndup(text, MIN(size, SHOWN_LIMIT));
    g_autofree char *shown = g_strescape(g_strdelimit(start, "\t", ' '), "\\\"");
    return fail(error, "'%s%s' %s", shown, size > SHOWN_LIMIT ? "..." : "", problem);
}

bool hex_refuse_several(GError **error, const char *text) {
    return hex_refuse(error, text,
                      "looks like several inputs. Give each on a line of its own, or as an "
                      "argument of its own.");
}

static bool refuse_digits(const Scan *scan, const char *problem) {
    return hex_refuse(
        scan->error, scan->text,
        "%s. Write each byte as two hex digits, in memory order, and # before a comment.", problem);
}

bool hex_append(Bytes *input, const Bytes *more, GError **error) {
    if (input->size + more->size > MAX_BYTES)
        return fail(error,
                    "an input is longer than the limit of %d bytes. Give one instruction an input.",
                    MAX_BYTES);
    memcpy(input->at + input->size, more->at, more->size);
    input->size += more->size;
    return true;
}

bool hex_append_byte(Bytes *input, uint8_t byte, GError **error) {
    return hex_append(input, &(Bytes){.size = 1, .at = {byte}}, error);
}

bool hex_append_number(const Isa *isa, Bytes *input, uint64_t value, unsigned size,
                       GError **error) {
    Bytes stored = {.size = (uint8_t)size};
    for (unsigned i = 0; i < size; i++, value >>= 8)
        stored.at[isa->encoding.big_endian ? size - 1 - i : i] = (uint8_t)value;
    return hex_append(input, &stored, error);
}

/* The largest word that the group is a whole number of, or 0. */
static unsigned word_size_in(const Notation *notation, unsigned size) {
    for (unsigned word = size; word > 1; word--)
        if ((notation->word_sizes >> word & 1) && size % word == 0)
            return word;
    return 0;
}

static Bytes stored_as_words(const Isa *isa, const Bytes *group, unsigned word) {
    Bytes stored = *group;
    for (unsigned i = 0; !isa->encoding.big_endian && i < group->size; i++)
        stored.at[i] = group->at[i - i % word + (word - 1 - i % word)];
    return stored;
}

static bool put_in_memory_order(const Scan *scan, bool is_number, Bytes *group) {
    const Notation *notation = scan->notation;
    unsigned word = word_size_in(notation, group->size);
    if (notation->order == HEX_ORDER_WORD) {
        *group = stored_as_words(notation->isa, group, word ? word : group->size);
    } else if (notation->order == HEX_ORDER_UNSAID && is_number && word) {
        Bytes stored = stored_as_words(notation->isa, group, word);
        if (!bytes_equal(&stored, group))
            return fail(scan->error,
                        "the byte order of 0x%s is ambiguous, since %s is little-endian. For an "
                        "instruction word, write %s or add --hex-order word. For bytes in memory "
                        "order, write %s or add --hex-order memory.",
                        bytes_hex(group).text, notation->isa->name, bytes_hex(&stored).text,
                        bytes_hex(group).text);
    }
    return true;
}

static GroupKind kind_of(const char *group) {
    if (g_ascii_strncasecmp(group, "0x", 2) == 0)
        return GROUP_NUMBER;
    return g_ascii_strncasecmp(group, "\\x", 2) == 0 ? GROUP_ESCAPE : GROUP_BARE;
}

static bool take_group(Scan *scan) {
    GroupKind kind = kind_of(scan->next);
    const char *digits = scan->next + (kind == GROUP_BARE ? 0 : 2);
    size_t count = strspn(digits, HEX_DIGITS);
    scan->next = digits + count;
    if (!count || g_ascii_isalpha(*scan->next) || (kind == GROUP_ESCAPE && count > 2))
        return refuse_digits(scan, "is not hex");
    bool is_short_byte = count == 1 && kind != GROUP_BARE;
    if (count % 2 && !is_short_byte)
        return refuse_digits(scan, "has an odd number of hex digits");
    Bytes group = {0};
    for (const char *digit = digits; digit < scan->next;) {
        int high = is_short_byte ? 0 : g_ascii_xdigit_value(*digit++);
        if (!hex_append_byte(&group, (uint8_t)(high << 4 | g_ascii_xdigit_value(*digit++)),
                             scan->error))
            return false;
    }
    scan->kinds |= kind;
    scan->last_size = group.size;
    scan->has_long_group |= group.size > 1;
    return put_in_memory_order(scan, kind == GROUP_NUMBER, &group) &&
           hex_append(scan->input, &group, scan->error);
}

/* Blanks, with one dash or colon, or with the commas or semicolons of a row and its empty cells. */
static bool take_gap(Scan *scan) {
    const char *start = scan->next;
    const char *mark = start + strspn(start, " \t");
    if (*mark == ':' && scan->last_size > 1)
        return hex_refuse(scan->error, scan->text,
                          "has an address, but is no line of a listing or a dump that Teasel "
                          "knows. Give the bytes alone.");
    bool is_comma = *mark == ',' || *mark == ';';
    bool is_joint = (*mark == ':' || *mark == '-') && mark[1];
    scan->next = mark + is_joint;
    scan->next += strspn(scan->next, is_comma ? ",; \t" : " \t");
    if (*scan->next) {
        scan->is_list |= is_comma;
        scan->has_gap |= scan->next > start;
        scan->lacks_gap |= scan->next == start;
    }
    return true;
}

bool hex_parse(const Notation *notation, const char *text, Bytes *input, GError **error) {
    *input = (Bytes){0};
    Scan scan = {notation, text, text + strspn(text, ", \t"), input, .error = error};
    if (!*scan.next)
        return refuse_digits(&scan, "holds no bytes");
    while (*scan.next)
        if (!take_group(&scan) || !take_gap(&scan))
            return false;
    /* Among escapes that touch, any other character would be a byte of a string. */
    if (scan.lacks_gap && (scan.has_gap || scan.kinds != GROUP_ESCAPE))
        return hex_refuse(error, text,
                          "mixes escapes with other characters. Give the string whole, with its "
                          "quotes.");
    if (scan.is_list && scan.kinds == (GROUP_BARE | GROUP_NUMBER))
        return hex_refuse(error, text,
                          "has numbers with and without 0x, so some may be decimal. Write 0x "
                          "before each.");
    return !(scan.is_list && scan.has_long_group) || hex_refuse_several(error, text);
}

bool hex_parse_in_order(const Notation *notation, HexOrder order, const char *text, Bytes *input,
                        GError **error) {
    Notation own = *notation;
    own.order = order;
    return hex_parse(&own, text, input, error);
}
