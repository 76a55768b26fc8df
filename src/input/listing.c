#include "input/listing.h"

#include "base/error.h"
#include "base/words.h"

#include <string.h>

#define HEX "[[:xdigit:]]"
/* Groups of digits of one width, between single spaces. A mnemonic can be all hex digits too. */
#define COLUMN                                                                                     \
    "(" HEX "{2}(?: " HEX "{2})*|" HEX "{4}(?: " HEX "{4})*|" HEX "{8}(?: " HEX "{8})*|(?:" HEX    \
    "{2})+)(?=\\s|$)"

enum { ADDRESS = 1, BODY, REST };

static const struct {
    LineKind kind;
    const char *source;
} shapes[] = {
    /* objdump translates its headings, but not the names of formats and sections. */
    {LINE_HEADING, "^(?:[^#;]+:\\s[^#;<]*(?:file format \\S+|\\belf(?:32|64)-[-\\w]+)|"
                   "(?:Disassembly of section |In archive ).+:|[^\\d#;/][^:#;]* \\.[-.\\w]+ ?:|"
                   "\\.\\.\\.|" HEX "+:\\s+R_[A-Z0-9]+_.*)$"},
    {LINE_SYMBOL, "^(" HEX "{1,16}) <(.+)>:$"},
    {LINE_OBJDUMP, "^(?:0x)?(" HEX "{1,16}):\\s+" COLUMN "\\s*(.*)"},
    {LINE_CSTOOL, "^(" HEX "{1,16})  " COLUMN "(?:\\s{2,}|\\t)(?!" HEX "{2}(?:\\s+" HEX
                  "{2})*\\s*(?:$|[#;/]))([a-zA-Z{].*)"},
    /* In a test's `# CHECK: ... encoding: [...]`, the bytes belong to a comment. */
    {LINE_ENCODING, "^()(?:[^#;/@].*)?(?:#|//|[;@])\\s*encoding: \\[([^]]*)\\]"},
    {LINE_WITHOUT_BYTES, "^" HEX "{1,16}:\\s+[a-z]"},
};

/* Compiled once, and kept for the life of the program. */
static const Pattern *shape_pattern(size_t index) {
    static Pattern *patterns[G_N_ELEMENTS(shapes)];
    if (g_once_init_enter(&patterns[index]))
        g_once_init_leave(&patterns[index], pattern_new(shapes[index].source, NULL));
    return patterns[index];
}

/* llvm-mc writes a capital for bits that a linker fills in: A, 0b0101AAAA, 0x94'A'. They are zero,
 * as in the object file. */
static bool parse_encoded_byte(const char *item, Bytes *byte) {
    guint64 value = 0;
    bool is_read = g_ascii_isupper(item[0]) && !item[1];
    if (g_str_has_prefix(item, "0x")) {
        g_autofree char *digits = g_strndup(item + 2, strcspn(item + 2, "'"));
        is_read = g_ascii_string_to_unsigned(digits, 16, 0, UINT8_MAX, &value, NULL);
    } else if (g_str_has_prefix(item, "0b")) {
        g_autofree char *digits = g_strdelimit(g_strdup(item + 2), G_CSET_A_2_Z, '0');
        is_read = g_ascii_string_to_unsigned(digits, 2, 0, UINT8_MAX, &value, NULL);
    }
    *byte = (Bytes){.size = 1, .at = {(uint8_t)value}};
    return is_read;
}

static bool parse_encoding(const char *list, Bytes *bytes, GError **error) {
    g_auto(GStrv) items = split_at(list, ", ");
    for (char **item = items; *item || !bytes->size; item++) {
        Bytes byte;
        if (!*item || !parse_encoded_byte(*item, &byte))
            return fail(error, "the encoding is not a list of bytes. Paste llvm-mc's line whole.");
        if (!hex_append(bytes, &byte, error))
            return false;
    }
    return true;
}

static bool parse_column(const Notation *notation, const char *column, bool text_is_close,
                         ListingLine *line, GError **error) {
    size_t group = strcspn(column, " ") / 2;
    bool has_words = line->kind == LINE_OBJDUMP && group > 1;
    if (has_words && !(group <= MAX_BYTES && notation->word_sizes >> group & 1))
        return fail(error,
                    "a listing of %s has no words of %zu bytes. Check --arch, and paste lines "
                    "that show the instruction's bytes.",
                    notation->isa->name, group);
    Notation own = *notation;
    own.order = has_words ? HEX_ORDER_WORD : HEX_ORDER_MEMORY;
    if (!hex_parse(&own, column, &line->bytes, error))
        return false;
    /* A web page folds blanks, and then a mnemonic of two hex digits passes for a byte. */
    if (text_is_close && !encoding_allows_length(&own.isa->encoding, line->bytes.size) &&
        encoding_allows_length(&own.isa->encoding, line->bytes.size - 1U))
        line->bytes = bytes_cut(&line->bytes, line->bytes.size - 1U);
    return true;
}

bool listing_line_parse(const Notation *notation, const char *text, ListingLine *line,
                        GError **error) {
    *line = (ListingLine){0};
    Match match = {0};
    size_t size = strlen(text);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes) && !line->kind; i++)
        if (pattern_find(shape_pattern(i), text, size, 0, &match))
            line->kind = shapes[i].kind;
    if (line->kind == LINE_OTHER || line->kind == LINE_HEADING)
        return true;
    if (line->kind == LINE_WITHOUT_BYTES)
        return fail(error, "the listing shows no bytes. Make it again with --show-raw-insn.");
    size_t body_size = match.end[BODY] - match.start[BODY];
    g_autofree char *body = g_strndup(text + match.start[BODY], body_size);
    if (line->kind == LINE_ENCODING)
        return parse_encoding(body, &line->bytes, error);
    line->address = g_ascii_strtoull(text + match.start[ADDRESS], NULL, 16);
    if (line->kind == LINE_SYMBOL) {
        line->symbol = text + match.start[BODY];
        line->symbol_size = body_size;
        return true;
    }
    line->has_text = match.end[REST] > match.start[REST];
    bool text_is_close = match.start[REST] == match.end[BODY] + 1 && text[match.end[BODY]] == ' ';
    return parse_column(notation, body, text_is_close, line, error);
}
