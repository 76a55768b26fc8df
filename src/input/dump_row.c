#include "input/dump_row.h"

#include "base/words.h"
#include "input/lines.h"
#include "input/shape.h"

#include <string.h>

enum { ADDRESS = 1, BODY };

/* By default od counts in octal, with seven digits. So does hexdump, in hex. */
static bool lies_after(const char *address, size_t size, const char *other) {
    static const unsigned bases[] = {16, 8, 10};
    for (size_t i = 0; i < (strlen(address) == 7 ? G_N_ELEMENTS(bases) : 1); i++) {
        guint64 start = 0;
        guint64 end = 0;
        if (g_ascii_string_to_unsigned(address, bases[i], 0, UINT64_MAX, &start, NULL) &&
            g_ascii_string_to_unsigned(other, bases[i], 0, UINT64_MAX, &end, NULL) &&
            end - start == size)
            return true;
    }
    return false;
}

bool dump_row_ends_at(const DumpRow *row, const char *address) {
    return lies_after(row->address, row->bytes.size, address);
}

/* Returns the row's body, or NULL if the line has another shape. */
static char *split_row(Shape *shape, const char *line, DumpRow *row) {
    Match match;
    if (!shape_fits(shape, line, &match))
        return NULL;
    g_autofree char *address = match_group(line, &match, ADDRESS);
    g_strlcpy(row->address, address, sizeof row->address);
    return match_group(line, &match, BODY);
}

/* gdb reads each number in the target's byte order. */
static bool parse_numbers(const Notation *notation, const char *line, DumpRow *row,
                          GError **error) {
    static Shape shape = {"^(?:0x)?(" HEX "{1,16})(?: <.*>)?:((?:\\s+0x" HEX "+)++)$"};
    g_autofree char *body = split_row(&shape, line, row);
    g_auto(GStrv) numbers = split_words(body);
    for (char **number = numbers; *number; number++) {
        size_t digits = strlen(*number) - 2;
        if (strlen(*number) != strlen(*numbers) || digits < 2 || digits > 16 ||
            (digits & (digits - 1)))
            return hex_refuse(error, line, "has numbers of uneven sizes. In gdb, use x/8bx.");
        if (!hex_append_number(notation->isa, &row->bytes, g_ascii_strtoull(*number, NULL, 16),
                               (unsigned)digits / 2, error))
            return false;
        row->kind = ROW_OF_NUMBERS;
    }
    return true;
}

/* Groups of digits, read in both ways, since `xxd -e` reverses each. */
typedef struct {
    Bytes forward;
    Bytes reversed;
    size_t widest;
} Groups;

static bool take_group(const char **at, Groups *groups) {
    size_t digits = strspn(*at, HEX_DIGITS);
    g_autofree char *text = g_strndup(*at, digits);
    Bytes group;
    if (!digits || digits % 2 || ((*at)[digits] && (*at)[digits] != ' ') ||
        !bytes_parse(text, &group, NULL) || !hex_append(&groups->forward, &group, NULL))
        return false;
    for (size_t i = group.size; i > 0; i--)
        hex_append_byte(&groups->reversed, group.at[i - 1], NULL);
    groups->widest = MAX(groups->widest, group.size);
    *at += digits + strspn(*at + digits, " ");
    return true;
}

/* Whether the column shows these bytes as characters. A paste may have lost its blanks. */
static bool shows(const char *column, const Bytes *bytes) {
    for (size_t i = 0; i < bytes->size; i++) {
        column += strspn(column, " ");
        if (bytes->at[i] != ' ' &&
            *column++ != (g_ascii_isprint(bytes->at[i]) ? bytes->at[i] : '.'))
            return false;
    }
    return !column[strspn(column, " ")];
}

/* hexdump -C and od -z put a frame around it. */
static bool shows_in_frame(const char *column, const Bytes *bytes) {
    size_t size = strlen(column);
    if (size < 2 || !((column[0] == '|' && column[size - 1] == '|') ||
                      (column[0] == '>' && column[size - 1] == '<')))
        return false;
    g_autofree char *inside = g_strndup(column + 1, size - 2);
    return shows(inside, bytes);
}

/* For a row of xxd whose column fits both orders, or is missing. By default its groups are pairs of
 * bytes, and with -e they are wider, or padded in front. */
static bool choose_order(const Notation *notation, const char *line, const Groups *groups,
                         DumpRow *row, GError **error) {
    bool is_default = groups->widest <= 2 && line[strlen(row->address) + 2] != ' ';
    bool is_open = !is_default && !bytes_equal(&groups->forward, &groups->reversed);
    if (is_open && notation->order == HEX_ORDER_UNSAID)
        return hex_refuse(error, line,
                          "does not show whether its groups are reversed, as by xxd -e. Use xxd "
                          "-g1, or add --hex-order memory or --hex-order word.");
    bool is_reversed = is_open && notation->order == HEX_ORDER_WORD;
    row->kind = ROW_WITH_TEXT;
    row->bytes = is_reversed ? groups->reversed : groups->forward;
    return true;
}

/* The column of characters may look like hex too, so it starts where it fits the bytes before it.
 */
static bool parse_with_text(const Notation *notation, const char *line, DumpRow *row,
                            GError **error) {
    static Shape shape = {"^(" HEX "{4,16}):? +(" HEX ".*)"};
    /* No disassembler of Unix pads an address with zeros. */
    static Shape of_xxd = {"^0" HEX "{6,7}: +" HEX "{4}"};
    g_autofree char *body = split_row(&shape, line, row);
    bool may_reverse = body && line[strlen(row->address)] == ':';
    Groups groups = {0};
    const char *rest = body;
    while (rest && take_group(&rest, &groups) && *rest) {
        bool is_forward = shows(rest, &groups.forward) || shows_in_frame(rest, &groups.forward);
        bool is_reversed = may_reverse && shows(rest, &groups.reversed);
        if (is_forward && is_reversed)
            return choose_order(notation, line, &groups, row, error);
        if (is_forward || is_reversed) {
            row->kind = ROW_WITH_TEXT;
            row->bytes = is_forward ? groups.forward : groups.reversed;
            return true;
        }
    }
    if (!groups.forward.size || !shape_fits(&of_xxd, line, NULL))
        return true;
    if (line_is_empty(rest))
        return choose_order(notation, line, &groups, row, error);
    return groups.widest > 2 ||
           hex_refuse(error, line,
                      "is like a row of xxd, but its text does not fit its bytes. "
                      "Paste the row as xxd printed it.");
}

/* Whether the next line starts with the address after this row, whose last word may be padded. */
static bool next_line_follows(const char *next, const char *address, const char *body) {
    g_autofree char *line = line_at(next);
    line[strcspn(line, " ")] = '\0';
    g_auto(GStrv) groups = split_words(body);
    size_t width = strlen(groups[0]) / 2;
    for (size_t padding = 0; padding < width && strlen(line) == strlen(address); padding++)
        if (lies_after(address, g_strv_length(groups) * width - padding, line))
            return true;
    return false;
}

/* Nothing marks od's address, so plain hex such as `0f3a0f c1 08` has the same shape. */
static bool parse_bytes(const char *line, const char *next, const DumpRow *previous, DumpRow *row,
                        GError **error) {
    static Shape shape = {"^(?|(" HEX "{6,7})((?:\\s+-?" HEX "+)++)|"
                          "(" HEX "{8}|" HEX "{16})((?:\\s+" HEX "{2})++))$"};
    static Shape of_bytes = {"^(?:" HEX "+(?: " HEX "{2})++|" HEX "{8} (?:  ?" HEX "{2})++)$"};
    g_autofree char *body = split_row(&shape, line, row);
    if (!body || !(strlen(row->address) == 7 || g_str_has_prefix(line, "000") ||
                   (previous && dump_row_ends_at(previous, row->address)) ||
                   next_line_follows(next, row->address, body)))
        return true;
    if (!shape_fits(&of_bytes, line, NULL))
        return hex_refuse(error, line,
                          "is a dump of words or of other numbers than hex, which hides the "
                          "bytes. Use od -Ax -tx1, hexdump -C or xxd.");
    row->kind = ROW_OF_BYTES;
    return bytes_parse(body, &row->bytes, error);
}

static bool refuse_bits(const char *line, GError **error) {
    static Shape shape = {"^" HEX "{7,8}:(?:(?: [01]{8}){2,}+(?: .*)?| [01]{8} +.)$"};
    return !shape_fits(&shape, line, NULL) ||
           hex_refuse(error, line, "may be a dump in binary. Use xxd without -b.");
}

/* A round or padded number before single bytes, or any address before a full row. */
static bool refuse_doubtful_address(const char *line, GError **error) {
    static Shape shapes[] = {
        {"^(?:0x" HEX "{5,16}|00" HEX "0)(?:\\s+(?:0x)?" HEX "{2})++$"},
        {"^(?=(?:" HEX "{6}|" HEX "{8}|" HEX "{16})\\s)(?:00" HEX "+|" HEX "+00)(?:\\s+" HEX
         "{2})++$"},
        {"^" HEX "{4,16}(?:\\s+" HEX "{2}){16}$"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        if (shape_fits(&shapes[i], line, NULL))
            return hex_refuse(error, line,
                              "starts with what may be an address. Put a colon after an address, "
                              "or write all the bytes alike.");
    return true;
}

bool dump_row_parse(const Notation *notation, const char *at, const DumpRow *previous, DumpRow *row,
                    GError **error) {
    *row = (DumpRow){0};
    g_autofree char *line = line_at(at);
    if (!refuse_bits(line, error) || !parse_with_text(notation, line, row, error))
        return false;
    g_autofree char *bare = line_without_comments(line);
    if (!row->kind && !parse_numbers(notation, bare, row, error))
        return false;
    if (!row->kind && !parse_bytes(bare, line_after(at), previous, row, error))
        return false;
    return row->kind || refuse_doubtful_address(bare, error);
}
