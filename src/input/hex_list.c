#include "input/hex_list.h"

#include "base/error.h"
#include "input/conventions.h"
#include "input/directive.h"
#include "input/dump.h"
#include "input/lines.h"
#include "input/listed_source.h"
#include "input/literal.h"
#include "input/shape.h"

#include <string.h>

typedef struct {
    const Notation *notation;
    Corpus *corpus;
    const char *at; /* the start of the line that is being read */
    bool has_encodings;
    bool is_after_cstool;
    bool has_two_sets; /* the listing is of a file that two instruction sets may share */
    bool may_continue; /* the last instruction, at `next_address` */
    uint64_t next_address;
    Place symbol;
    ListedSource source;
} Reader;

static void remove_colours(char *text) {
    char *kept = text;
    for (const char *next = text; *next; next++) {
        const char *end =
            next[0] == '\033' && next[1] == '[' ? next + 2 + strspn(next + 2, "0123456789;") : "";
        if (*end == 'm')
            next = end;
        else
            *kept++ = *next;
    }
    *kept = '\0';
}

static const char *keep_name(const Reader *reader, const char *name, size_t size) {
    g_autofree char *copy = g_strndup(name, size);
    return size ? corpus_keep_symbol(reader->corpus, copy) : NULL;
}

static Place place_of(const Reader *reader, const ListingLine *line) {
    static Shape gdbs_label = {"^(.*?)(?:\\+(\\d+))?$"};
    Place place = {.is_known = true, .address = line->address};
    g_autofree char *label = g_strndup(line->label, line->label_size);
    Match match;
    if (*label && *label != '-' && shape_fits(&gdbs_label, label, &match)) {
        place.symbol =
            match.end[1] ? keep_name(reader, label, match.end[1]) : reader->symbol.symbol;
        place.offset = match.end[2] ? g_ascii_strtoull(label + match.start[2], NULL, 10) : 0;
    } else if (reader->symbol.is_known && line->address >= reader->symbol.address) {
        place.symbol = reader->symbol.symbol;
        place.offset = line->address - reader->symbol.address;
    }
    return place;
}

static bool take_instruction(Reader *reader, const ListingLine *line, const Bytes *bytes,
                             GError **error) {
    bool continues = reader->may_continue && !*line->text && line->address == reader->next_address;
    reader->may_continue = *line->text || continues;
    reader->next_address = line->address + bytes->size;
    GArray *inputs = reader->corpus->inputs;
    if (continues)
        return hex_append(&input_at(inputs, inputs->len - 1)->bytes, bytes, error);
    Place place = place_of(reader, line);
    corpus_add(reader->corpus, bytes, &place);
    return true;
}

static bool take_heading(Reader *reader, const ListingLine *line, GError **error) {
    if (line->kind == LINE_SYMBOL || line->kind == LINE_FUNCTION)
        reader->symbol = (Place){line->kind == LINE_SYMBOL, line->address,
                                 keep_name(reader, line->body, line->body_size)};
    if (line->kind != LINE_FORMAT)
        return true;
    reader->has_two_sets =
        conventions_share_files(reader->notation->conventions, reader->notation->isa);
    g_autofree char *format = g_strndup(line->body, line->body_size);
    return conventions_check_format(reader->notation->conventions, reader->notation->isa, format,
                                    error);
}

static bool take_listed(Reader *reader, const ListingLine *line, GError **error) {
    if (line->kind == LINE_WITHOUT_BYTES)
        return fail(error, "the listing shows no bytes in hex. Make it again with objdump's "
                           "--show-raw-insn, or gdb's disassemble /r or x/8bx.");
    bool is_addressed = line->kind == LINE_INSTRUCTION || line->kind == LINE_CSTOOL;
    Bytes bytes = {0};
    if ((is_addressed || line->kind == LINE_DATA || line->kind == LINE_ENCODING) &&
        !listing_line_bytes(reader->notation, line, &bytes, error))
        return false;
    listed_source_follow(&reader->source, line, bytes.size);
    reader->is_after_cstool = line->kind == LINE_CSTOOL;
    if (is_addressed)
        return take_instruction(reader, line, &bytes, error);
    reader->may_continue &= line->kind == LINE_REMARK;
    if (line->kind == LINE_ENCODING)
        corpus_add(reader->corpus, &bytes, NULL);
    return take_heading(reader, line, error);
}

/* cstool -d puts indented lines such as `op_count: 2` under each instruction. */
static bool is_cstool_detail(const Reader *reader, const ListingLine *line) {
    static Shape detail = {"^(?=[^:=]*[g-zG-Z])[A-Za-z][-\\w .()[\\]]*[:=]"};
    return reader->is_after_cstool && line->kind != LINE_CSTOOL && g_ascii_isspace(*reader->at) &&
           shape_fits(&detail, line->line, NULL);
}

/* llvm-mc also prints labels and directives, and may put an encoding on the line after its text. */
static bool is_llvm_mc_remark(const Reader *reader, const char *line) {
    static Shape label_or_directive = {"^(?:(?:[\\w.$@]+|\".*\"):\\s*(?:$|[#;/@])|\\.[A-Za-z\\d])"};
    static Shape text = {"^(?!(?:" HEX "{2}[-:,;\\s]*)++(?:$|[#/]))[A-Za-z]"};
    static Shape encoding_alone = {"^(?:#|//|[;@!|])\\s*encoding: \\["};
    if (!reader->has_encodings || (directive_starts(line) && strstr(line, "0x")))
        return false;
    g_autofree char *next = line_at(line_after(reader->at));
    return shape_fits(&label_or_directive, line, NULL) ||
           (shape_fits(&text, line, NULL) && shape_fits(&encoding_alone, next, NULL));
}

static bool is_remark(const Reader *reader, const ListingLine *line) {
    static Shape length_of_xxd = {"^unsigned int \\w+_(?:len|LEN) = \\d+;$"};
    if (is_cstool_detail(reader, line))
        return true;
    return line->kind == LINE_OTHER &&
           ((line_is_empty(line->line) && !literal_starts(line->line)) ||
            is_llvm_mc_remark(reader, line->line) || shape_fits(&length_of_xxd, line->line, NULL));
}

/* Each line is an input, so this would cut one in two. */
static bool refuse_wrapped_list(const Reader *reader, const char *line, GError **error) {
    static Shape full_row = {"^(?:0[xX]" HEX "{2}, ){11}0[xX]" HEX "{2},$"};
    return !shape_fits(&full_row, line, NULL) || !*line_after(reader->at) ||
           hex_refuse(error, line,
                      "may go on in the next line, as from xxd -i. Put braces around each input.");
}

/* An input that a person or a program wrote. It moves to the line after it. */
static bool read_written(Reader *reader, const char *line, Bytes *input, GError **error) {
    if (reader->source.was_found)
        return hex_refuse(error, line,
                          "is no line of a listing. If it is source, paste the instruction after "
                          "it too.");
    if (literal_starts(line))
        return literal_read(reader->notation, &reader->at, input, error);
    g_autofree char *hex = line_without_comments(line);
    bool is_read = directive_starts(line) ? directive_parse(reader->notation, line, input, error)
                                          : refuse_wrapped_list(reader, line, error) &&
                                                hex_parse(reader->notation, hex, input, error);
    reader->at = is_read ? line_after(reader->at) : reader->at;
    return is_read;
}

/* Takes a line, or all the lines of a dump, a literal or a stretch of source. */
static bool take_lines(Reader *reader, GError **error) {
    const char *start = reader->at;
    if (strcspn(start, "\n") > LINE_LIMIT)
        return fail(error,
                    "the line is longer than the limit of %d bytes. Give one instruction a line.",
                    LINE_LIMIT);
    g_autofree char *text = line_at(start);
    ListingLine line = listing_line_of(reader->notation, text);
    if (reader->has_two_sets && listing_line_is_foreign(reader->notation, &line))
        line.kind = LINE_DATA;
    reader->at = listed_source_end(&reader->source, reader->notation, &line, start);
    if (reader->at == start && is_remark(reader, &line))
        reader->at = line_after(start);
    if (reader->at != start)
        return true;
    Bytes input = {0};
    Place place = {0};
    if (!line.is_tabbed && !dump_read(reader->notation, &reader->at, &input, &place, error))
        return false;
    if (!input.size && line.kind != LINE_OTHER) {
        bool is_taken = take_listed(reader, &line, error);
        reader->at = is_taken ? line_after(start) : start;
        return is_taken;
    }
    if (!input.size && !read_written(reader, text, &input, error))
        return false;
    reader->may_continue = reader->is_after_cstool = false;
    corpus_add(reader->corpus, &input, &place);
    return true;
}

static size_t line_number(const char *text, const char *at) {
    size_t number = 1;
    for (; text < at; text++)
        number += *text == '\n';
    return number;
}

bool hex_list_parse(const Notation *notation, char *text, const char *source, Corpus *corpus,
                    GError **error) {
    remove_colours(text);
    Reader reader = {.notation = notation,
                     .corpus = corpus,
                     .at = text,
                     .has_encodings = strstr(text, "encoding: [") != NULL,
                     .source = listed_source_in(text)};
    while (*reader.at) {
        if (take_lines(&reader, error))
            continue;
        if (source)
            g_prefix_error(error, "%s:%zu: ", source, line_number(text, reader.at));
        return false;
    }
    return true;
}
