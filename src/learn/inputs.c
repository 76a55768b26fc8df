#include "learn/inputs.h"

#include "explore/mutate.h"
#include "explore/outline.h"
#include "learn/tokens.h"
#include "run/survey.h"
#include "text/format.h"

enum {
    RANDOM_INPUTS = 20000,
    MOST_MUTANTS = 70000,
    MOST_CHOSEN = 36000,
    UNCHOSEN_RANDOM_INPUTS = 4000,
    FORMS_AT_ONCE = 512,
    EXAMPLES_OF_A_WORD = 6,
    EXAMPLES_OF_AN_OUTLINE = 3,
};

GArray *random_inputs(const Isa *isa, size_t count) {
    GArray *inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        input_append(inputs, (Input){mask_draw(&(Mask){0}, 0, i, isa->encoding.max_length)});
    return inputs;
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t left = input_hash(a, 0);
    uint64_t right = input_hash(b, 0);
    return (left > right) - (left < right);
}

static void thin_out(GArray *inputs, size_t most) {
    g_array_sort(inputs, compare_hashes);
    g_array_set_size(inputs, (guint)MIN(inputs->len, most));
}

/* Prefixes matter most on short instructions, and a few of the others stand for the rest. */
static void add_mutants(const Encoding *encoding, const BitMap *map, GArray *mutants) {
    enum { SHORT = 3, ONE_IN = 16 };
    if (!map->length)
        return;
    mutate_fields(map, &(Random){.key = bytes_hash(&map->input, 0)}, mutants);
    Bytes instruction = bytes_cut(&map->input, map->length);
    bool takes_prefixes = map->length - encoding_prefix_count(encoding, &instruction) <= SHORT ||
                          bytes_hash(&instruction, 0) % ONE_IN == 0;
    for (size_t p = 0; takes_prefixes && p < encoding->prefix_bytes.size; p++) {
        uint8_t byte = encoding->prefix_bytes.at[p];
        Bytes longer = bytes_prepend(&map->input, byte, encoding->max_length);
        if (encoding->prefixes[byte].selects || encoding->prefixes[byte].plainest == byte)
            g_array_append_val(mutants, longer);
    }
}

static GArray *mutants_of(Judge *judge, size_t guide, const GArray *forms) {
    const Isa *isa = judge->setup->isa;
    Labeller labeller = {isa, &judge->workers, guide, .finds_form_bits = true, .shortcut = true};
    g_autofree BitMap *maps = g_new(BitMap, FORMS_AT_ONCE);
    g_autoptr(GArray) mutants = bytes_array_new();
    for (size_t first = 0; first < forms->len; first += FORMS_AT_ONCE) {
        size_t count = MIN(forms->len - first, FORMS_AT_ONCE);
        for (size_t i = 0; i < count; i++)
            maps[i].input = encoding_padded(&isa->encoding, input_at(forms, first + i)->bytes);
        label_bits(&labeller, maps, count);
        for (size_t i = 0; i < count; i++)
            add_mutants(&isa->encoding, &maps[i], mutants);
    }
    GArray *inputs = input_array_new();
    input_append_all(inputs, &(Input){0}, mutants);
    thin_out(inputs, MOST_MUTANTS);
    return inputs;
}

static bool is_rare(GHashTable *counts, uint64_t key, unsigned enough) {
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, GSIZE_TO_POINTER(key)));
    g_hash_table_insert(counts, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(count + 1));
    return count < enough;
}

/* A word that starts with a digit may be a number. */
static bool has_rare_word(GHashTable *counts, const char *text, unsigned enough) {
    Tokens tokens;
    tokens_split(NULL, text, &tokens);
    bool has_one = false;
    for (size_t i = 0; i < tokens.count; i++)
        if (token_kind(tokens.ids[i]) == TOKEN_MARK || g_ascii_isalpha(*tokens.at[i].start))
            has_one |= is_rare(counts, tokens.ids[i], enough);
    return has_one;
}

static unsigned first_prefix(const Isa *isa, const Bytes *bytes) {
    return encoding_prefix_count(&isa->encoding, bytes) ? 1U + bytes->at[0] : 0;
}

static GArray *choose_varied(Judge *judge, size_t decoder, size_t guide, const GArray *pool) {
    const Isa *isa = judge->setup->isa;
    g_auto(Answers) own = {0};
    g_auto(Answers) guides = {0};
    worker_set_ask(&judge->workers, decoder, pool, &own);
    worker_set_ask(&judge->workers, guide, pool, &guides);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lacking = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) guides_words = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unguided = g_hash_table_new(NULL, NULL);
    GArray *chosen = input_array_new();
    g_autoptr(GArray) others = input_array_new();
    for (size_t i = 0; i < pool->len; i++) {
        unsigned length = guides.at[i].length ? guides.at[i].length : own.at[i].length;
        Input cut = {bytes_cut(&input_at(pool, i)->bytes, length)};
        if (!length || !is_rare(counts, input_hash(&cut, 0), 1))
            continue;
        /* Another reference may know it. */
        if (!guides.at[i].length) {
            if (has_rare_word(unguided, own.at[i].text, EXAMPLES_OF_A_WORD))
                input_append(chosen, cut);
            continue;
        }
        /* The references' words count, even where the decoder lacks the instruction. */
        if (own.at[i].length != cut.bytes.size) {
            if (has_rare_word(lacking, guides.at[i].text, 1))
                input_append(chosen, cut);
            continue;
        }
        bool is_new_form =
            is_rare(counts, outline_of(isa, guides.at[i].text).whole, EXAMPLES_OF_AN_OUTLINE);
        uint64_t family = outline_of(isa, own.at[i].text).family;
        is_new_form |= is_rare(counts, hash_pair(family, first_prefix(isa, &cut.bytes)), 1);
        is_new_form |= has_rare_word(guides_words, guides.at[i].text, EXAMPLES_OF_AN_OUTLINE);
        if (has_rare_word(counts, own.at[i].text, EXAMPLES_OF_A_WORD) || is_new_form)
            input_append(chosen, cut);
        else if (is_rare(counts, ~format_hash(isa, guides.at[i].text), 1))
            input_append(others, cut);
    }
    thin_out(others, MOST_CHOSEN - MIN(chosen->len, 3 * MOST_CHOSEN / 4));
    thin_out(chosen, MOST_CHOSEN - others->len);
    return g_array_append_vals(chosen, others->data, others->len);
}

/* At address 0, a target and an offset are one number. */
static void move_some(const Setup *setup, size_t decoder, GArray *inputs) {
    enum { ONE_IN = 4, ADDRESS = 0x7000 };
    bool can_move = setup->isa->encoding.address_bits && setup->roster.at[decoder].takes_address &&
                    dialect_subtracts_addresses(setup->dialects[decoder]);
    for (size_t i = 0; can_move && i < inputs->len; i += ONE_IN)
        input_at(inputs, i)->address = ADDRESS + i / ONE_IN % 2 * setup->isa->encoding.min_length;
}

/* The forms that one reference has, with their fields varied. Returns that reference. */
static size_t add_forms(Judge *judge, DecoderSet references, GArray *pool) {
    const Setup *setup = judge->setup;
    size_t guide = survey_widest(judge, references);
    ThreadPool *threads = thread_pool_new(setup, g_get_num_processors());
    Exploration exploration = {setup->isa, &setup->roster, setup->roster.count,
                               .dialects = setup->dialects};
    g_autoptr(GArray) forms = survey_decoder(&exploration, guide, threads);
    thread_pool_free(threads);
    g_autoptr(GArray) mutants = mutants_of(judge, guide, forms);
    g_array_append_vals(pool, forms->data, forms->len);
    g_array_append_vals(pool, mutants->data, mutants->len);
    return guide;
}

GArray *inputs_for_learning(Judge *judge, size_t decoder) {
    const Setup *setup = judge->setup;
    DecoderSet references = all_decoders(setup->roster.count) & ~only_decoder(decoder);
    g_autoptr(GArray) pool = input_array_new();
    size_t guide = add_forms(judge, references, pool);
    /* Each family lacks something. */
    references &= ~setup->families.kin[guide];
    if (references)
        add_forms(judge, references, pool);
    g_autoptr(GArray) random = random_inputs(setup->isa, RANDOM_INPUTS);
    g_array_append_vals(pool, random->data, random->len);
    thin_out(pool, pool->len);
    GArray *inputs = choose_varied(judge, decoder, guide, pool);
    g_array_append_vals(inputs, random->data, UNCHOSEN_RANDOM_INPUTS);
    thin_out(inputs, inputs->len);
    move_some(setup, decoder, inputs);
    return inputs;
}
