#include "input/hex.h"

#include "base/error.h"

#include <string.h>

enum { SHOWN_LIMIT = 60 };

static const char hex_digits[] = "0123456789abcdefABCDEF";

typedef struct {
    Notation notation;
    const char *text;
    const char *next;
    Bytes *input;
    bool has_long_group;
    bool after_comma;
    bool is_list; /* a comma parts two groups */
    GError **error;
} Scan;

static bool refuse(const Scan *scan, const char *problem) {
    g_autofree char *start = g_strndup(scan->text, SHOWN_LIMIT);
    g_autofree char *shown = g_strescape(start, "\\\"");
    return fail(scan->error, "'%s%s' %s", shown, scan->text[strlen(start)] ? "..." : "", problem);
}

static bool refuse_digits(const Scan *scan, const char *problem) {
    g_autofree char *advised = g_strconcat(
        problem, ". Write each byte as two hex digits, in memory order, and # before a comment.",
        NULL);
    return refuse(scan, advised);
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
    const Notation *notation = &scan->notation;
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

static bool take_group(Scan *scan) {
    bool has_x = g_ascii_tolower(scan->next[1]) == 'x';
    bool is_number = has_x && scan->next[0] == '0';
    bool is_escape = has_x && scan->next[0] == '\\';
    const char *digits = scan->next + (is_number || is_escape ? 2 : 0);
    size_t count = strspn(digits, hex_digits);
    scan->next = digits + count;
    if (!count || g_ascii_isalpha(*scan->next) || (is_escape && count > 2))
        return refuse_digits(scan, "is not hex");
    bool is_short_byte = count == 1 && (is_number || is_escape);
    if (count % 2 && !is_short_byte)
        return refuse_digits(scan, "has an odd number of hex digits");
    Bytes group = {0};
    for (const char *digit = digits; digit < scan->next;) {
        int high = is_short_byte ? 0 : g_ascii_xdigit_value(*digit++);
        Bytes byte = {.size = 1, .at = {(uint8_t)(high << 4 | g_ascii_xdigit_value(*digit++))}};
        if (!hex_append(&group, &byte, scan->error))
            return false;
    }
    scan->has_long_group |= group.size > 1;
    scan->is_list |= scan->after_comma;
    return put_in_memory_order(scan, is_number, &group) &&
           hex_append(scan->input, &group, scan->error);
}

/* Passes what a language puts before bytes. A directive says that its numbers are words. */
static void take_opening(Scan *scan) {
    static const char *const word_directives[] = {".inst", ".inst.n", ".inst.w", ".insn",  ".word",
                                                  ".long", ".short",  ".2byte",  ".4byte", NULL};
    scan->next += strspn(scan->next, " \t");
    if (scan->next[0] == 'b' && scan->next[1] && strchr("'\"", scan->next[1]))
        scan->next++;
    if (*scan->next != '.')
        return;
    g_autofree char *directive = g_strndup(scan->next, strcspn(scan->next, " \t"));
    const char *operand = scan->next + strlen(directive);
    /* Without 0x, an assembler reads the digits as decimal. */
    if (g_ascii_strncasecmp(operand + strspn(operand, " \t"), "0x", 2) != 0)
        return;
    bool has_words = g_strv_contains(word_directives, directive);
    if (has_words)
        scan->notation.order = HEX_ORDER_WORD;
    if (has_words || g_str_equal(directive, ".byte"))
        scan->next = operand;
}

bool hex_parse(const Notation *notation, const char *text, Bytes *input, GError **error) {
    *input = (Bytes){0};
    Scan scan = {.notation = *notation, .text = text, .next = text, .input = input, .error = error};
    take_opening(&scan);
    bool closed = false;
    bool has_several = false;
    while (*scan.next) {
        if (strchr(" \t,;:[]{}()'\"`", *scan.next) || (*scan.next == '-' && input->size)) {
            scan.after_comma |= input->size && strchr(",;", *scan.next);
            closed |= input->size && strchr("]})", *scan.next);
            scan.next++;
        } else if (take_group(&scan)) {
            has_several |= closed;
        } else {
            return false;
        }
    }
    if (has_several || (scan.is_list && scan.has_long_group))
        return refuse(&scan, "looks like several inputs. Give each on a line of its own, or as an "
                             "argument of its own.");
    return input->size || refuse_digits(&scan, "holds no bytes");
}
