#include "input/corpus.h"

#include "base/hash_set.h"

Corpus *corpus_new(void) {
    Corpus *corpus = g_new(Corpus, 1);
    *corpus = (Corpus){input_array_new(), g_array_new(FALSE, FALSE, sizeof(Place)),
                       g_string_chunk_new(1 << 16)};
    return corpus;
}

void corpus_free(Corpus *corpus) {
    g_array_unref(corpus->inputs);
    g_array_unref(corpus->places);
    g_string_chunk_free(corpus->symbols);
    g_free(corpus);
}

void corpus_add(Corpus *corpus, const Bytes *bytes, const Place *place) {
    input_append(corpus->inputs, corpus_input_for(corpus, bytes, place));
    g_array_append_vals(corpus->places, place ? place : &(Place){0}, 1);
}

const char *corpus_keep_symbol(Corpus *corpus, const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GString) printable = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        g_string_append_unichar(printable, g_unichar_isprint(letter) ? letter : '?');
    }
    return g_string_chunk_insert_const(corpus->symbols, printable->str);
}

void corpus_keep_distinct(Corpus *corpus, InputTest *passes, const void *context) {
    HashSet met = {0};
    guint kept = 0;
    for (size_t i = 0; i < corpus->inputs->len; i++) {
        const Input *input = input_at(corpus->inputs, i);
        if (passes(&input->bytes, context) && hash_set_add(&met, input_hash(input, 0))) {
            *corpus_place(corpus, kept) = *corpus_place(corpus, i);
            *input_at(corpus->inputs, kept++) = *input;
        }
    }
    g_array_set_size(corpus->inputs, kept);
    g_array_set_size(corpus->places, kept);
    hash_set_clear(&met);
}

char *corpus_checksum(const Corpus *corpus) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < corpus->inputs->len; i++) {
        const Input *input = input_at(corpus->inputs, i);
        g_checksum_update(sum, (const guchar *)&input->bytes, sizeof input->bytes);
        if (!input_is_plain(input))
            g_checksum_update(sum, (const guchar *)input_text(input).text, -1);
    }
    return g_strdup(g_checksum_get_string(sum));
}
