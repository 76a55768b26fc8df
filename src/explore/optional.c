#include "explore/optional.h"

#include "text/fields.h"

static bool only_loses_fields(const Isa *isa, const Answer *whole, const Answer *shortened) {
    if (!shortened->length || shortened->length + 1 != whole->length)
        return false;
    Fields before;
    Fields after;
    fields_split(text_body(isa, whole->text), &before);
    fields_split(text_body(isa, shortened->text), &after);
    return fields_are_subsequence(&after, &before);
}

/* Removes one byte a round, and keeps each removal that holds. Tried independently, both of two
 * equal prefixes would pass for optional. */
void optional_bytes_find(const Isa *isa, Panel *panel, size_t decoder, OptionalBytes *subjects,
                         size_t count) {
    g_autofree unsigned *untried = g_new(unsigned, count);
    for (size_t i = 0; i < count; i++) {
        subjects[i].optional = 0;
        subjects[i].core = subjects[i].input;
        Bytes instruction = bytes_cut(&subjects[i].input, subjects[i].answer->length);
        untried[i] = isa_prefix_count(isa, &instruction);
    }
    g_autoptr(GArray) shortened = bytes_array_new();
    g_auto(Answers) answers = {0};
    do {
        g_array_set_size(shortened, 0);
        for (size_t i = 0; i < count; i++) {
            if (untried[i]) {
                Bytes input = bytes_without(&subjects[i].core, untried[i] - 1);
                g_array_append_val(shortened, input);
            }
        }
        panel_ask(panel, decoder, shortened, &answers);
        for (size_t i = 0, asked = 0; i < count; i++) {
            if (!untried[i])
                continue;
            untried[i]--;
            Answer whole = *subjects[i].answer;
            whole.length -= subjects[i].optional;
            if (only_loses_fields(isa, &whole, &answers.at[asked])) {
                subjects[i].core = *bytes_at(shortened, asked);
                subjects[i].optional++;
            }
            asked++;
        }
    } while (shortened->len);
}
