#include "input/listing.h"

#include "base/error.h"
#include "base/words.h"
#include "input/conventions.h"
#include "input/shape.h"

#include <string.h>

/* Groups of digits of one width, between single spaces. A mnemonic can be all hex digits too. */
#define COLUMN                                                                                     \
    "(" HEX "{2}(?: " HEX "{2})*|" HEX "{4}(?: " HEX "{4})*|" HEX "{8}(?: " HEX "{8})*|(?:" HEX    \
    "{2})+)(?=\\s|$)"
/* A text is no number, and no remnant of a column in which a digit was lost. */
#define TEXT                                                                                       \
    "(?! \\S{1,3}(?: " HEX "{2})+(?:\\t| \\s)| " HEX "(?:$| \\s))\\s*("                            \
    "(?:[a-zA-Z.(<{#;@/*?]|0x|(?<=  )%).*|$)"

enum { ADDRESS = 1, LABEL, BODY, REST };

/* The first that fits a line counts. Each has the groups above, up to the last that it needs. */
static struct {
    LineKind kind;
    Shape shape;
} shapes[] = {
    {LINE_REMARK, {"^" HEX "+:\\s+(?:" HEX "+\\s+)*Address 0x" HEX "+ is out of bounds\\.$"}},
    {LINE_INSTRUCTION, {"^(?:=> *)?(?:0x)?(" HEX "{1,16})(?: <(.*?)>)?:\\s+" COLUMN TEXT}},
    /* cstool pads no address with zeros, and other tools pad to eight digits. */
    {LINE_CSTOOL,
     {"^(0|(?!0)" HEX "{1,16}|" HEX "{8,16})()  " COLUMN "(?:\\s{2,}|\\t)(?!" HEX "{2}(?:\\s+" HEX
      "{2})*\\s*(?:$|[#;/]))([a-zA-Z{.].*)"}},
    {LINE_SYMBOL, {"^(" HEX "{1,16})() <(.+)>:$"}},
    /* objdump translates its headings, but not the names of formats and sections. */
    {LINE_FORMAT, {"^()()[^#;]+:\\s[^#;<]*(?|file format (\\S.*)|\\b(elf(?:32|64)-[-\\w]+))$"}},
    {LINE_FUNCTION, {"^()()Dump of assembler code (?:for function (.+)|from \\w+ to \\w+):$"}},
    {LINE_END, {"^End of assembler dump\\.$"}},
    {LINE_GAP, {"^(?:\\.\\.\\.|Address range \\w+ to \\w+:)$"}},
    {LINE_REMARK,
     {"^(?:(?:Disassembly of section|In archive) .+|[^\\d#;/][^:#;]* \\.[-.\\w]+ ?):$"}},
    /* A relocation, the places of objdump -l, a prompt with its command, and Markdown's fence. */
    {LINE_REMARK, {"^" HEX "+:\\s+(?:R|[A-Z][A-Z\\d_]*_REL(?:OC)?)_\\w+"}},
    {LINE_REMARK,
     {"^(?:[A-Za-z_].*\\(\\):|[^\\s:#;]*[./][^:#;]*:\\d+(?: \\(discriminator \\d+\\))?)$"}},
    {LINE_REMARK, {"^(?:\\(gdb\\)(?: .*)?|\\$ [a-z][-\\w]*[g-z].*)$"}},
    {LINE_REMARK, {"^```(?:\\w*[g-z]\\w*|c)?$"}},
    /* In a test's `# CHECK: ... encoding: [...]`, the bytes belong to a comment. */
    {LINE_ENCODING, {"^()()(?:[^#;/@].*)?(?:#|//|[;@!|])\\s*encoding: \\[([^]]*)\\]"}},
    {LINE_WITHOUT_BYTES,
     {"^(?:=> *)?(?:0x)?(" HEX "{1,16})(?: <.*?>)?:\\s+(?:[a-z]|-?\\d+(?:\\t|$))"}},
};

/* Where mapping symbols mark data, objdump prints it so. Elsewhere it is a bad instruction. */
static bool is_data(const Notation *notation, const char *text) {
    static Shape data = {"^\\.(?:byte|short|word|dword)\\s+0x" HEX "+(?:$|\\s+[^\\s,])"};
    return *text == '.' && shape_fits(&data, text, NULL) &&
           conventions_mark_data(notation->conventions, notation->isa);
}

/* objdump ends the column with a space and a tab. gdb's addresses have 0x. */
static bool is_tabbed(const ListingLine *line) {
    if (line->body[-1] != '\t')
        return false;
    const char *gap = line->body + line->body_size;
    bool is_gdbs = g_str_has_prefix(line->line, "0x") || *line->line == '=';
    return !*gap || (line->text[-1] == '\t' && (*gap == ' ' || is_gdbs));
}

ListingLine listing_line_of(const Notation *notation, const char *text) {
    Match match = {0};
    size_t i = 0;
    while (i < G_N_ELEMENTS(shapes) && !shape_fits(&shapes[i].shape, text, &match))
        i++;
    if (i == G_N_ELEMENTS(shapes))
        return (ListingLine){.kind = LINE_OTHER, .line = text};
    ListingLine line = {.kind = shapes[i].kind,
                        .line = text,
                        .address = g_ascii_strtoull(text + match.start[ADDRESS], NULL, 16),
                        .body = text + match.start[BODY],
                        .body_size = match.end[BODY] - match.start[BODY],
                        .text = text + match.start[REST],
                        .label = text + match.start[LABEL],
                        .label_size = match.end[LABEL] - match.start[LABEL]};
    if (line.kind != LINE_INSTRUCTION)
        return line;
    line.is_tabbed = is_tabbed(&line);
    if (is_data(notation, line.text))
        line.kind = LINE_DATA;
    /* gdb shows a text beside all bytes, so this is a number from its x/d. */
    if (!*line.text && line.is_tabbed && g_str_has_prefix(text, "0x"))
        line.kind = LINE_WITHOUT_BYTES;
    return line;
}

/* llvm-mc writes a capital for bits that a linker fills in: A, 0b0101AAAA, 0x94'A'. They are zero,
 * as in the object file. */
static bool parse_encoded_byte(const char *item, guint64 *value) {
    if (g_str_has_prefix(item, "0x")) {
        g_autofree char *digits = g_strndup(item + 2, strcspn(item + 2, "'"));
        return g_ascii_string_to_unsigned(digits, 16, 0, UINT8_MAX, value, NULL);
    }
    if (g_str_has_prefix(item, "0b")) {
        g_autofree char *digits = g_strdelimit(g_strdup(item + 2), G_CSET_A_2_Z, '0');
        return g_ascii_string_to_unsigned(digits, 2, 0, UINT8_MAX, value, NULL);
    }
    return g_ascii_isupper(item[0]) && !item[1];
}

static bool parse_encoding(const char *list, Bytes *bytes, GError **error) {
    g_auto(GStrv) items = split_at(list, ", ");
    for (char **item = items; *item || !bytes->size; item++) {
        guint64 value = 0;
        if (!*item || !parse_encoded_byte(*item, &value))
            return fail(error, "the encoding is not a list of bytes. Paste llvm-mc's line whole.");
        if (!hex_append_byte(bytes, (uint8_t)value, error))
            return false;
    }
    return true;
}

static size_t gap_size(const ListingLine *line) {
    return (size_t)(line->text - line->body) - line->body_size;
}

/* A web page folds blanks, and then a mnemonic such as `bc` passes for a byte. */
static void drop_mnemonic(const Encoding *encoding, const ListingLine *line, Bytes *bytes) {
    bool is_folded = gap_size(line) == 1 && line->text[-1] == ' ';
    for (unsigned size = bytes->size; is_folded && size; size--) {
        if (!encoding_allows_length(encoding, size))
            continue;
        if (size < bytes->size && bytes->at[size] >= 0xa0 && (bytes->at[size] & 15) >= 10)
            *bytes = bytes_cut(bytes, size);
        break;
    }
}

/* Bytes that the tool could not decode come in any number. */
static bool check_length(const Isa *isa, const ListingLine *line, unsigned size, GError **error) {
    bool is_decoded = *line->text && *line->text != '.' && !g_str_has_prefix(line->text, "<unk");
    if (is_decoded && !encoding_allows_length(&isa->encoding, size))
        return hex_refuse(error, line->line,
                          "shows %u of an instruction's bytes, and none of %s has so many. Check "
                          "--arch, and paste lines that show all the bytes.",
                          size, isa->name);
    /* Where the first byte could be missing, cstool leaves room for it. */
    if (line->kind == LINE_CSTOOL && strcspn(line->line, " ") == 2 && gap_size(line) <= 2 &&
        encoding_allows_length(&isa->encoding, size + 1))
        return hex_refuse(error, line->line,
                          "starts with an address or with a byte. Put a colon after an address, "
                          "or give the bytes alone.");
    return true;
}

/* 0 unless it shows an instruction as words. */
static size_t word_size(const ListingLine *line) {
    size_t size = line->kind == LINE_INSTRUCTION ? strspn(line->body, HEX_DIGITS) / 2 : 0;
    return size > 1 ? size : 0;
}

bool listing_line_is_foreign(const Notation *notation, const ListingLine *line) {
    size_t size = word_size(line);
    return size && !(size <= MAX_BYTES && notation->word_sizes >> size & 1);
}

bool listing_line_bytes(const Notation *notation, const ListingLine *line, Bytes *bytes,
                        GError **error) {
    *bytes = (Bytes){0};
    g_autofree char *column = g_strndup(line->body, line->body_size);
    if (line->kind == LINE_ENCODING)
        return parse_encoding(column, bytes, error);
    if (listing_line_is_foreign(notation, line))
        return fail(error,
                    "a listing of %s has no words of %zu bytes. Check --arch, and paste lines "
                    "that show the instruction's bytes.",
                    notation->isa->name, word_size(line));
    HexOrder order = word_size(line) ? HEX_ORDER_WORD : HEX_ORDER_MEMORY;
    if (!hex_parse_in_order(notation, order, column, bytes, error))
        return false;
    if (!word_size(line))
        drop_mnemonic(&notation->isa->encoding, line, bytes);
    return line->kind == LINE_DATA || check_length(notation->isa, line, bytes->size, error);
}
