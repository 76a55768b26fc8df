/* A file of inputs: its encoding, and each form of paste. */
#include "target.h"

#include "base/text_file.h"
#include "input/conventions.h"
#include "input/hex_list.h"

static Notation notations[3];

void target_prepare(void) {
    static const char *const names[G_N_ELEMENTS(notations)] = {"x86_64", "ppc64", "thumb"};
    const IniFile *conventions = conventions_load(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Isa *isa = target_isa(names[i], NULL);
        notations[i] =
            (Notation){isa, conventions_word_sizes(conventions, isa), .conventions = conventions};
    }
}

static void parse(const Notation *notation, const char *text) {
    g_autofree char *copy = g_strdup(text);
    g_autoptr(Corpus) corpus = corpus_new();
    g_autoptr(GError) error = NULL;
    bool parsed = hex_list_parse(notation, copy, "list", corpus, &error);
    target_check_outcome(parsed, error);
    for (size_t i = 0; parsed && i < corpus->inputs->len; i++) {
        const Bytes *input = &input_at(corpus->inputs, i)->bytes;
        Bytes again;
        g_assert(bytes_parse(bytes_hex(input).text, &again, NULL) && bytes_equal(input, &again));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *path = target_file("list", data, size);
    g_autofree char *text = text_file_read(path, size, NULL);
    for (size_t i = 0; text && i < G_N_ELEMENTS(notations); i++) {
        notations[i].order = (HexOrder)((size + i) % (HEX_ORDER_WORD + 1));
        parse(&notations[i], text);
    }
    return 0;
}
