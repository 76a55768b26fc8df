#include "base/prefilter.h"

#include <glib.h>
#include <string.h>

enum { SINGLES = 128, LONGEST_PIECE = 4 };

static uint16_t mark_of_single(char next) {
    return (unsigned char)next % SINGLES;
}

static uint16_t mark_of_pair(const char *pair) {
    unsigned mixed = (unsigned char)pair[0] * 37U + (unsigned char)pair[1];
    return (uint16_t)(SINGLES + mixed % (SKETCH_SIZE - SINGLES));
}

void sketch_text(const char *text, size_t size, Sketch *sketch) {
    memset(sketch, 0, sizeof *sketch);
    for (size_t i = 0; i < size; i++)
        sketch->marks[mark_of_single(text[i])] = true;
    for (size_t i = 1; i < size; i++)
        sketch->marks[mark_of_pair(text + i - 1)] = true;
}

typedef struct {
    const char *next;
    bool is_understood;
} Reader;

/* Characters that a match has in a row. */
typedef struct {
    char text[LONGEST_PIECE];
    size_t size;
} Piece;

static void keep_finer(Prefilter *best, const Prefilter *other) {
    if (other->shortest > best->shortest)
        *best = *other;
}

static void end_piece(Piece *piece, Prefilter *best) {
    Prefilter prefilter = {.count = 1, .shortest = piece->size};
    for (size_t i = 0; piece->size && i < PIECE_MARKS; i++)
        prefilter.pieces[0][i] = piece->size == 1
                                     ? mark_of_single(*piece->text)
                                     : mark_of_pair(piece->text + MIN(i, piece->size - 2));
    keep_finer(best, &prefilter);
    piece->size = 0;
}

static bool take(Reader *reader, const char *start) {
    bool is_there = g_str_has_prefix(reader->next, start);
    reader->next += is_there ? strlen(start) : 0;
    return is_there;
}

static void skip_class(Reader *reader) {
    take(reader, "^");
    take(reader, "]");
    for (; *reader->next && *reader->next != ']'; reader->next++) {
        bool escapes = *reader->next == '\\' && reader->next[1];
        reader->is_understood &=
            escapes ? !strchr("QEc", *++reader->next) : !take(&(Reader){reader->next}, "[:");
    }
    take(reader, "]");
}

typedef enum { ONCE, REPEATED, OPTIONAL } Repetition;

static Repetition read_repetition(Reader *reader) {
    Repetition repetition = ONCE;
    for (;;) {
        size_t bounds = *reader->next == '{' ? strspn(reader->next + 1, "0123456789, ") : 0;
        if (bounds && reader->next[bounds + 1] == '}') {
            reader->next += bounds + 2;
            repetition = OPTIONAL;
        } else if (take(reader, "?") || take(reader, "*")) {
            repetition = OPTIONAL;
        } else if (take(reader, "+")) {
            repetition = MAX(repetition, REPEATED);
        } else {
            return repetition;
        }
    }
}

static Prefilter read_choices(Reader *reader);

static Prefilter read_group(Reader *reader) { // NOLINT(misc-no-recursion)
    bool forbids = take(reader, "?!") || take(reader, "?<!");
    if (!forbids && !take(reader, "?:") && !take(reader, "?=") && !take(reader, "?<="))
        reader->is_understood &= *reader->next != '?' && *reader->next != '*';
    Prefilter prefilter = read_choices(reader);
    take(reader, ")");
    return forbids ? (Prefilter){0} : prefilter;
}

/* Returns the one character that it stands for, or 0. */
static char read_atom(Reader *reader, Prefilter *group) { // NOLINT(misc-no-recursion)
    char next = *reader->next++;
    if (next == '(')
        *group = read_group(reader);
    else if (next == '[')
        skip_class(reader);
    if (next != '\\' || !*reader->next)
        return (char)(strchr("([.^$", next) ? '\0' : next);
    next = *reader->next++;
    if (!g_ascii_isalnum(next))
        return next;
    reader->is_understood &= strchr("bBdDsSwWK", next) != NULL;
    return '\0';
}

static Prefilter read_sequence(Reader *reader) { // NOLINT(misc-no-recursion)
    Prefilter best = {0};
    Piece piece = {0};
    while (reader->is_understood && *reader->next && !strchr("|)", *reader->next)) {
        Prefilter group = {0};
        char literal = read_atom(reader, &group);
        Repetition repetition = read_repetition(reader);
        if (literal && repetition != OPTIONAL && piece.size < LONGEST_PIECE)
            piece.text[piece.size++] = literal;
        if (!literal || repetition != ONCE)
            end_piece(&piece, &best);
        if (repetition != OPTIONAL)
            keep_finer(&best, &group);
    }
    end_piece(&piece, &best);
    return best;
}

static Prefilter read_choices(Reader *reader) { // NOLINT(misc-no-recursion)
    Prefilter all = read_sequence(reader);
    while (take(reader, "|")) {
        Prefilter choice = read_sequence(reader);
        if (!all.count || !choice.count || all.count + choice.count > PREFILTER_PIECES) {
            all = (Prefilter){0};
            continue;
        }
        memcpy(all.pieces[all.count], choice.pieces, choice.count * sizeof *choice.pieces);
        all.count += choice.count;
        all.shortest = MIN(all.shortest, choice.shortest);
    }
    return all;
}

Prefilter prefilter_of(const char *source) {
    Reader reader = {source, true};
    Prefilter prefilter = read_choices(&reader);
    return reader.is_understood ? prefilter : (Prefilter){0};
}
