#include "explore/optional.h"

#include "text/fields.h"

enum { SHORTEST_PIECE = 2, LONGEST_PIECE = 3 };

/* Where one subject's search stands. */
typedef struct {
    unsigned untried; /* of its leading prefix bytes */
    unsigned piece;   /* how many bytes after those to try next */
} Search;

static unsigned prefix_words(const Isa *isa, const char *text) {
    unsigned words = 0;
    for (const char *mnemonic = mnemonic_of(isa, text).start; text < mnemonic; text++)
        words += *text == ' ';
    return words;
}

/* Returns how many bytes it removes. A decoder may also make a prefix word of bytes that start with
 * no prefix byte. Were they not optional, they would bring the whole ISA again for each such word.
 */
static unsigned next_removal(const Isa *isa, const OptionalBytes *subject, Search *search,
                             Bytes *shortened) {
    if (search->untried) {
        *shortened = bytes_without(&subject->core, --search->untried);
        return 1;
    }
    unsigned start = encoding_prefix_count(&isa->encoding, &subject->core);
    unsigned size = MIN(search->piece, subject->core.size - start - 1);
    if (size < SHORTEST_PIECE || prefix_words(isa, subject->answer->text) <= subject->optional)
        return 0;
    search->piece = size - 1;
    *shortened = subject->core;
    for (unsigned i = 0; i < size; i++)
        *shortened = bytes_without(shortened, start);
    return size;
}

static bool only_loses_fields(const Isa *isa, const Answer *whole, const Answer *shortened,
                              unsigned removed) {
    if (!shortened->length || shortened->length + removed != whole->length)
        return false;
    Fields before;
    Fields after;
    fields_split(text_body(isa, whole->text), &before);
    fields_split(text_body(isa, shortened->text), &after);
    return fields_are_subsequence(&after, &before);
}

/* Makes one removal a round, and keeps each that holds. Tried independently, both of two equal
 * prefixes would pass for optional. */
void optional_bytes_find(const Isa *isa, WorkerSet *workers, size_t decoder,
                         OptionalBytes *subjects, size_t count) {
    g_autofree Search *searches = g_new(Search, count);
    g_autofree unsigned *sizes = g_new(unsigned, count);
    for (size_t i = 0; i < count; i++) {
        subjects[i].optional = 0;
        subjects[i].core = subjects[i].input;
        Bytes instruction = bytes_cut(&subjects[i].input, subjects[i].answer->length);
        searches[i] = (Search){encoding_prefix_count(&isa->encoding, &instruction), LONGEST_PIECE};
    }
    g_autoptr(GArray) shortened = bytes_array_new();
    g_auto(Answers) answers = {0};
    do {
        g_array_set_size(shortened, 0);
        for (size_t i = 0; i < count; i++) {
            Bytes input;
            sizes[i] = next_removal(isa, &subjects[i], &searches[i], &input);
            if (sizes[i])
                g_array_append_val(shortened, input);
        }
        worker_set_ask_bytes(workers, decoder, shortened, &answers);
        for (size_t i = 0, asked = 0; i < count; i++) {
            if (!sizes[i])
                continue;
            OptionalBytes *subject = &subjects[i];
            if (only_loses_fields(isa, subject->answer, &answers.at[asked],
                                  subject->optional + sizes[i])) {
                subject->core = *bytes_at(shortened, asked);
                subject->optional += sizes[i];
            }
            asked++;
        }
    } while (shortened->len);
}
