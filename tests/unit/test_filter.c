#include "explore/filter.h"
#include "explore/optional.h"
#include "real_decoders.h"

static GArray *one_input(const char *hex) {
    Bytes input = from_hex(hex);
    return g_array_append_val(bytes_array_new(), input);
}

TEST(a_byte_is_optional_if_removing_it_alters_no_other_field) {
    static const struct {
        const char *hex;
        unsigned optional;
        const char *core;
    } rows[] = {
        {"b4df", 0, "b4df"},       {"66b4df", 1, "b4df"},       {"666766b4df", 3, "b4df"},
        {"f00118", 1, "0118"},     {"4801d8", 0, "4801d8"},     {"6601d8", 0, "6601d8"},
        {"666601d8", 1, "6601d8"}, {"f30f58c1", 0, "f30f58c1"}, {"c5f858c1", 0, "c5f858c1"},
    };
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "gnu");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GArray) inputs = one_input(rows[i].hex);
        g_auto(Answers) answers = {0};
        worker_set_ask_bytes(&decoders->workers, 0, inputs, &answers);
        OptionalBytes subject = {.input = *bytes_at(inputs, 0), .answer = answers.at};
        optional_bytes_find(decoders->isa, &decoders->workers, 0, &subject, 1);
        assert_string_equal(bytes_hex(&subject.core).text, rows[i].core);
        assert_int_equal(subject.optional, rows[i].optional);
    }
}

TEST(bytes_that_a_decoder_makes_a_prefix_word_of_are_optional) {
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "llvm");
    g_autoptr(GArray) inputs = one_input("d502f0c5f858c1");
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&decoders->workers, 0, inputs, &answers);
    if (!g_str_has_prefix(answers.at->text, "lock")) {
        print_message("this LLVM does not read REX2 and f0 as lock\n");
        skip();
    }
    OptionalBytes subject = {.input = *bytes_at(inputs, 0), .answer = answers.at};
    optional_bytes_find(decoders->isa, &decoders->workers, 0, &subject, 1);
    assert_string_equal(bytes_hex(&subject.core).text, "c5f858c1");
    assert_int_equal(subject.optional, 3);
}

/* The rows share what has been seen, as the inputs of a run do. */
TEST(only_new_formats_with_at_most_two_optional_bytes_pass) {
    static const char *const rows[][2] = {
        {"666766b4df", ""},    {"6667b4df", "b4df 6667b4df "},    {"b0019090", ""},
        {"66b001", "66b001 "}, {"b8010000009090", "b801000000 "}, {"06", ""},
    };
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "gnu");
    Exploration exploration = {.isa = decoders->isa, .decoders = 1};
    HashSet seen = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GArray) inputs = one_input(rows[i][0]);
        g_autoptr(GArray) candidates =
            filter_new_inputs(&exploration, &seen, &decoders->workers, inputs).candidates;
        g_autoptr(GString) passed = g_string_new(NULL);
        for (size_t c = 0; c < candidates->len; c++) {
            const Novelty *novelty = &g_array_index(candidates, Candidate, c).novelty;
            g_string_append_printf(passed, "%s ", bytes_hex(&novelty->input).text);
            hash_set_add(&seen, novelty->of[0]);
        }
        assert_string_equal(passed->str, rows[i][1]);
    }
    hash_set_clear(&seen);
}

RUN_TESTS(cmocka_unit_test(bytes_that_a_decoder_makes_a_prefix_word_of_are_optional),
          cmocka_unit_test(a_byte_is_optional_if_removing_it_alters_no_other_field),
          cmocka_unit_test(only_new_formats_with_at_most_two_optional_bytes_pass))
