#include "input/listed_source.h"

#include "input/lines.h"
#include "input/shape.h"

ListedSource listed_source_in(const char *text) {
    static Shape tabbed = {"[>[:xdigit:]]:\\t" HEX "{2}[ [:xdigit:]]{0,99}(?: \\t|\\t[a-z])"};
    return (ListedSource){.has_tabs = shape_fits(&tabbed, text, NULL), .searched = text};
}

static bool has_bytes(const ListingLine *line) {
    return line->kind == LINE_INSTRUCTION || line->kind == LINE_DATA;
}

static bool parts_functions(const ListingLine *line) {
    return line->kind == LINE_FORMAT || line->kind == LINE_SYMBOL || line->kind == LINE_FUNCTION ||
           line->kind == LINE_END;
}

void listed_source_follow(ListedSource *source, const ListingLine *line, unsigned size) {
    if (parts_functions(line))
        source->is_possible = line->kind == LINE_SYMBOL || line->kind == LINE_FUNCTION;
    if (parts_functions(line) || has_bytes(line) || line->kind == LINE_GAP) {
        source->knows_address = has_bytes(line) || line->kind == LINE_SYMBOL;
        source->address = line->address + size;
    }
}

static bool ends_source(const ListedSource *source, const ListingLine *line) {
    return (has_bytes(line) && (line->is_tabbed || !source->has_tabs)) || line->kind == LINE_GAP ||
           parts_functions(line);
}

/* Where no address is known to compare with, the source must have nothing like an address. */
static bool proves_source(const ListedSource *source, const ListingLine *end, bool has_address) {
    if (has_bytes(end) && source->knows_address)
        return end->address == source->address;
    return (has_bytes(end) || end->kind == LINE_GAP) && !has_address;
}

const char *listed_source_end(ListedSource *source, const Notation *notation,
                              const ListingLine *line, const char *at) {
    static Shape addressed = {"^(?:=> *)?(?:0x)?" HEX "+(?: <.*>)?:\\s+\\S"};
    if (!source->is_possible || at < source->searched || ends_source(source, line))
        return at;
    bool has_address = false;
    bool has_text = false;
    for (source->searched = at; *source->searched;
         source->searched = line_after(source->searched)) {
        g_autofree char *text = line_at(source->searched);
        ListingLine next = listing_line_of(notation, text);
        if (ends_source(source, &next)) {
            bool is_source = has_text && proves_source(source, &next, has_address);
            source->was_found |= is_source;
            return is_source ? source->searched : at;
        }
        has_address |= next.kind != LINE_REMARK && shape_fits(&addressed, text, NULL);
        has_text |= next.kind != LINE_REMARK && (*text == '#' || !line_is_empty(text));
    }
    return at;
}
