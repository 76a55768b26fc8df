#include "input/hex_list.h"

#include "base/error.h"
#include "input/listing.h"

#include <string.h>

/* Far more than a listing's line with a C++ symbol in it. */
enum { LINE_LIMIT = 1 << 16 };

typedef struct {
    const Notation *notation;
    Corpus *corpus;
    char *rest; /* the lines still to be read, or NULL */
    size_t lines_read;
    bool has_encodings;
    LineKind last_kind;
    bool may_continue;
    uint64_t next_address;
    Place symbol;
} Reader;

static char *without_colours(char *line) {
    char *kept = line;
    for (const char *next = line; *next; next++) {
        const char *end =
            next[0] == '\033' && next[1] == '[' ? next + 2 + strspn(next + 2, "0123456789;") : "";
        if (*end == 'm')
            next = end;
        else
            *kept++ = *next;
    }
    *kept = '\0';
    return line;
}

/* Returns the line without its outer blanks. */
static char *next_line(Reader *reader) {
    reader->lines_read++;
    return g_strstrip(without_colours(strsep(&reader->rest, "\n")));
}

/* A spreadsheet may part bytes with semicolons, so one right after hex starts a comment only if
 * more than hex follows. */
static bool starts_comment(const char *line, const char *at) {
    if (*at == ';')
        return at == line || g_ascii_isspace(at[-1]) ||
               at[strspn(at, "0123456789abcdefABCDEFxX;,\" \t")];
    return *at == '#' || g_str_has_prefix(at, "//");
}

static char *without_comments(char *line) {
    for (char *at = line; *(at += strcspn(at, "#;/")); at++) {
        const char *close = g_str_has_prefix(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (close) {
            memset(at, ' ', (size_t)(close + 2 - at));
        } else if (starts_comment(line, at)) {
            *at = '\0';
            break;
        }
    }
    return g_strstrip(line);
}

static int open_brackets(const char *text) {
    int open = 0;
    for (; *text; text++)
        open += (strchr("[{(", *text) != NULL) - (strchr("]})", *text) != NULL);
    return open;
}

/* A list in brackets is one input, however many lines it takes. */
static bool take_hex(Reader *reader, const char *line, GError **error) {
    g_autoptr(GString) hex = g_string_new(line);
    for (int open = strchr("[{(", *line) ? open_brackets(line) : 0; open > 0;) {
        if (!reader->rest || hex->len > LINE_LIMIT)
            return fail(error, "a bracket is never closed. Close it after the instruction.");
        const char *more = without_comments(next_line(reader));
        g_string_append_printf(hex, " %s", more);
        open += open_brackets(more);
    }
    Bytes input;
    if (!hex_parse(reader->notation, hex->str, &input, error))
        return false;
    corpus_add(reader->corpus, &input, NULL);
    return true;
}

static bool take_addressed(Reader *reader, const ListingLine *line, GError **error) {
    bool continues =
        reader->may_continue && !line->has_text && line->address == reader->next_address;
    reader->may_continue = line->has_text || continues;
    reader->next_address = line->address + line->bytes.size;
    GArray *inputs = reader->corpus->inputs;
    if (continues)
        return hex_append(&input_at(inputs, inputs->len - 1)->bytes, &line->bytes, error);
    Place place = {.is_known = true, .address = line->address};
    if (reader->symbol.symbol && line->address >= reader->symbol.address) {
        place.symbol = reader->symbol.symbol;
        place.offset = line->address - reader->symbol.address;
    }
    corpus_add(reader->corpus, &line->bytes, &place);
    return true;
}

static void take_symbol(Reader *reader, const ListingLine *line) {
    g_autofree char *name = g_strndup(line->symbol, line->symbol_size);
    reader->symbol =
        (Place){.address = line->address, .symbol = corpus_keep_symbol(reader->corpus, name)};
}

static bool is_hex(const Reader *reader, const char *line) {
    return hex_parse(reader->notation, line, &(Bytes){0}, NULL);
}

/* llvm-mc also prints directives and labels, and may put an encoding on the line after its text. */
static bool is_assembly(const Reader *reader, const char *line) {
    if (!reader->has_encodings || is_hex(reader, line))
        return false;
    const char *next = reader->rest ? reader->rest : "";
    return *line == '.' || g_str_has_suffix(line, ":") ||
           (g_ascii_isalpha(*line) &&
            g_strstr_len(next, (gssize)strcspn(next, "\n"), "encoding: ["));
}

static bool take_line(Reader *reader, GError **error) {
    bool is_indented = g_ascii_isspace(*reader->rest);
    char *text = next_line(reader);
    if (strlen(text) > LINE_LIMIT)
        return fail(error,
                    "the line is longer than the limit of %d bytes. Give one instruction a "
                    "line.",
                    LINE_LIMIT);
    ListingLine line;
    if (!listing_line_parse(reader->notation, text, &line, error))
        return false;
    if (line.kind == LINE_OTHER) {
        text = without_comments(text);
        bool is_empty = !text[strspn(text, ",;\" \t")];
        bool is_cstool_detail = reader->last_kind == LINE_CSTOOL && is_indented &&
                                strpbrk(text, ":=") && !is_hex(reader, text);
        if (is_empty || is_cstool_detail || is_assembly(reader, text))
            return true;
    }
    reader->last_kind = line.kind;
    if (line.kind == LINE_OBJDUMP || line.kind == LINE_CSTOOL)
        return take_addressed(reader, &line, error);
    reader->may_continue &= line.kind == LINE_HEADING;
    if (line.kind == LINE_SYMBOL)
        take_symbol(reader, &line);
    if (line.kind == LINE_ENCODING)
        corpus_add(reader->corpus, &line.bytes, NULL);
    return line.kind != LINE_OTHER || take_hex(reader, text, error);
}

bool hex_list_parse(const Notation *notation, char *text, const char *source, Corpus *corpus,
                    GError **error) {
    Reader reader = {.notation = notation,
                     .corpus = corpus,
                     .rest = text,
                     .has_encodings = strstr(text, "encoding: [") != NULL};
    while (reader.rest) {
        size_t number = reader.lines_read + 1;
        if (!take_line(&reader, error)) {
            if (source)
                g_prefix_error(error, "%s:%zu: ", source, number);
            return false;
        }
    }
    return true;
}
