#include "text/entry.h"

#include "base/error.h"
#include "base/words.h"
#include "text/entry_match.h"
#include "text/plain.h"

#include <string.h>

struct Entry {
    Template from;
    Template to;
    char *needle;
    size_t shared_tail; /* 1 if both sides end in a comma, which the next match may use */
    bool rejects;
    bool has_hex;
    Origin origin;
    bool must_be_encoded;
    char **parts; /* of the source; the pieces point into them */
};

static bool read_piece(const char *text, TemplatePiece *piece, GError **error) {
    *piece = (TemplatePiece){PIECE_LITERAL, {text, strcspn(text, G_CSET_A_2_Z)}};
    for (PieceKind kind = PIECE_NUMBER; !piece->text.size && kind < PIECE_KINDS; kind++) {
        size_t size = strlen(piece_names[kind]);
        if (strncmp(text, piece_names[kind], size) == 0)
            *piece = (TemplatePiece){kind, {text, size + g_ascii_isdigit(text[size])}};
    }
    return piece->text.size ||
           fail(error,
                "'%s' starts with no slot. Write in lower case, but for N, HEX, REG, WORD, "
                "OP and ANY",
                text);
}

/* A slot is numbered by the first piece of `names` that has its name. */
static bool read_template(const char *text, const Template *names, Template *template,
                          GError **error) {
    while (*text) {
        if (template->count == MOST_PIECES)
            return fail(error, "a side has more than %d slots and pieces of text", MOST_PIECES);
        TemplatePiece *piece = &template->pieces[template->count++];
        if (!read_piece(text, piece, error))
            return false;
        text += piece->text.size;
        while (piece->kind && piece->slot < names->count &&
               !span_equal(names->pieces[piece->slot].text, piece->text))
            piece->slot++;
        if (piece->kind && piece->slot == names->count)
            return fail(error, "the slot %.*s is not on the left", (int)piece->text.size,
                        piece->text.start);
    }
    return true;
}

static bool read_options(Entry *entry, const char *options, GError **error) {
    g_auto(GStrv) words = split_words(options);
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, "if-encoded"))
            entry->must_be_encoded = true;
        else if (!g_str_has_prefix(*word, "from=") ||
                 !origin_parse(*word + strlen("from="), &entry->origin))
            return fail(error,
                        "'%s' is neither if-encoded nor from= with start, end, a number or "
                        "aligned-N",
                        *word);
    }
    return true;
}

static void find_shortcuts(Entry *entry) {
    Span longest = {"", 0};
    for (const TemplatePiece *piece = entry->from.pieces;
         piece < entry->from.pieces + entry->from.count; piece++) {
        longest = !piece->kind && piece->text.size > longest.size ? piece->text : longest;
        entry->has_hex |= piece->kind == PIECE_HEX;
    }
    entry->needle = g_strndup(longest.start, longest.size);
    const TemplatePiece *last = &entry->from.pieces[entry->from.count - 1];
    const TemplatePiece *other = &entry->to.pieces[MAX(entry->to.count, 1) - 1];
    entry->shared_tail = !last->kind && !other->kind && other->text.size && entry->from.count > 1 &&
                         last->text.start[last->text.size - 1] == ',' &&
                         !entry->from.pieces[0].kind &&
                         other->text.start[other->text.size - 1] == ',';
}

Entry *entry_parse(const Isa *isa, const char *source, GError **error) {
    enum { START = 1, FROM, END, TO, INVALID, OPTIONS, PARTS = OPTIONS + 2 };
    static GRegex *grammar;
    if (g_once_init_enter(&grammar))
        g_once_init_leave(
            &grammar,
            g_regex_new("^(\\^?)`([^`]+)`(\\$?) *=> *(?|`([^`]*)`()|()(invalid))([^;]*)(?:;.*)?$",
                        G_REGEX_RAW, 0, NULL));
    g_autoptr(Entry) entry = g_new0(Entry, 1);
    char **parts = entry->parts = g_regex_split(grammar, source, 0);
    if (g_strv_length(parts) != PARTS) {
        fail(error, "an entry reads `THIS` => `THAT`, or `THIS` => invalid");
        return NULL;
    }
    entry->from = (Template){isa, .is_at_start = *parts[START], .is_at_end = *parts[END]};
    entry->rejects = *parts[INVALID];
    if (!read_template(parts[FROM], &entry->from, &entry->from, error) ||
        !read_template(parts[TO], &entry->from, &entry->to, error) ||
        !read_options(entry, parts[OPTIONS], error))
        return NULL;
    find_shortcuts(entry);
    return g_steal_pointer(&entry);
}

void entry_free(Entry *entry) {
    g_strfreev(entry->parts);
    g_free(entry->needle);
    g_free(entry);
}

const char *entry_needle(const Entry *entry) {
    return entry->needle;
}

bool entry_rejects(const Entry *entry) {
    return entry->rejects;
}

static bool is_encoded(const Isa *isa, int64_t value, const Site *site) {
    uint32_t word = isa->encoding.big_endian ? GUINT32_TO_BE(value) : GUINT32_TO_LE(value);
    return site->bytes &&
           memmem(site->bytes->at, MIN(site->length, site->bytes->size), &word, sizeof word);
}

/* Returns false if the entry is void here. */
static bool append_replacement(const Entry *entry, const Span *slots, const Site *site,
                               GString *result) {
    const Isa *isa = entry->from.isa;
    for (const TemplatePiece *piece = entry->to.pieces; piece < entry->to.pieces + entry->to.count;
         piece++) {
        Span text = piece->kind ? slots[piece->slot] : piece->text;
        while (piece->kind == PIECE_HEX && text.size > 1 && *text.start == '0')
            text = (Span){text.start + 1, text.size - 1};
        uint64_t address = 0;
        if (piece->kind != PIECE_NUMBER || !entry->origin.is_set || !field_number(text, &address)) {
            g_string_append_len(result, text.start, (gssize)text.size);
            continue;
        }
        int64_t offset =
            with_sign_at(address - origin_address(&entry->origin, site), isa_address_bits(isa));
        if (entry->must_be_encoded && !is_encoded(isa, offset, site))
            return false;
        append_decimal(result, offset, false);
    }
    return true;
}

bool entry_apply(const Entry *entry, GString *text, const Site *site) {
    if (text->len >= TEXT_CAPACITY || !strstr(text->str, entry->needle))
        return false;
    char old[TEXT_CAPACITY];
    memcpy(old, text->str, text->len + 1);
    Span slots[MOST_PIECES];
    Span match;
    const char *copied = old;
    for (const char *from = old; template_find(&entry->from, old, from, slots, &match);) {
        if (entry->rejects)
            return g_string_truncate(text, 0);
        from = match.start + match.size - entry->shared_tail;
        size_t kept = copied == old ? 0 : text->len;
        g_string_append_len(g_string_truncate(text, kept), copied, match.start - copied);
        size_t before = text->len;
        if (!append_replacement(entry, slots, site, text))
            g_string_append_len(g_string_truncate(text, before), match.start, (gssize)match.size);
        g_string_truncate(text, text->len - entry->shared_tail);
        copied = from;
    }
    if (copied == old)
        return false;
    g_string_append(text, copied);
    if (entry->has_hex || entry->origin.is_set)
        text_make_tight(text);
    return !g_str_equal(old, text->str);
}
