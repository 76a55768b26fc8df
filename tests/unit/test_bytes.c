#include "base/hash_set.h"
#include "base/random.h"
#include "unit.h"

TEST(hex_is_read_in_memory_order) {
    static const char *const rows[][2] = {
        {"663e97", "663e97"}, {"66 3E 97", "663e97"}, {"\t00 ff\n", "00ff"}, {"0000", "0000"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Bytes bytes = from_hex(rows[i][0]);
        assert_string_equal(bytes_hex(&bytes).text, rows[i][1]);
    }
}

TEST(bad_hex_is_refused) {
    g_autofree char *too_long = g_strnfill(2 * MAX_BYTES + 2, '9');
    const char *const rows[][2] = {{"663", "odd"},    {"6 63", "odd"},   {"6g", "not hex"},
                                   {"g6", "not hex"}, {" ", "no bytes"}, {too_long, "limit"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_false(bytes_parse(rows[i][0], &(Bytes){0}, &error));
        assert_error_says(error, rows[i][1]);
    }
}

/* Equality compares whole values, so this also shows that the unused bytes are zero. */
TEST(edits_give_the_value_that_parsing_does) {
    Bytes bytes = from_hex("010203");
    const struct {
        Bytes edited;
        const char *expected;
    } rows[] = {
        {bytes_cut(&bytes, 2), "0102"},
        {bytes_cut(&bytes, 9), "010203"},
        {bytes_without(&bytes, 0), "0203"},
        {bytes_without(&bytes, 2), "0102"},
        {bytes_prepend(&bytes, 0xf0, 15), "f0010203"},
        {bytes_prepend(&bytes, 0xf0, 3), "f00102"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Bytes expected = from_hex(rows[i].expected);
        assert_memory_equal(&rows[i].edited, &expected, sizeof expected);
    }
}

TEST(bytes_sort_as_their_hex_does) {
    static const char *const sorted[] = {"00", "0000", "0001", "01", "0100", "ff"};
    for (size_t i = 1; i < G_N_ELEMENTS(sorted); i++) {
        Bytes low = from_hex(sorted[i - 1]);
        Bytes high = from_hex(sorted[i]);
        assert_true(bytes_compare(&low, &high) < 0 && bytes_compare(&high, &low) > 0);
    }
}

TEST(a_hash_set_keeps_its_members_as_it_grows) {
    HashSet set = {0};
    assert_false(hash_set_has(&set, 0));
    for (uint64_t i = 0; i < 5000; i++)
        assert_true(hash_set_add(&set, hash_pair(1, i) * i));
    for (uint64_t i = 0; i < 5000; i++) {
        assert_false(hash_set_add(&set, hash_pair(1, i) * i));
        assert_false(hash_set_has(&set, hash_pair(2, i)));
    }
    hash_set_clear(&set);
}

TEST(near_inputs_with_near_seeds_hash_apart) {
    HashSet set = {0};
    for (unsigned word = 0; word < 1 << 12; word++) {
        Bytes input = {4, {(uint8_t)word, 0, 0, (uint8_t)(word >> 8)}};
        for (uint64_t seed = 0; seed < 16; seed++)
            assert_true(hash_set_add(&set, bytes_hash(&input, seed)));
    }
    hash_set_clear(&set);
}

TEST(common_bytes_count_only_in_one_order) {
    Bytes input = from_hex("2664d7d7");
    const char *others[] = {"64d7", "d764", "90", "2690d790d7", "d7d7d7"};
    const unsigned counts[] = {2, 1, 0, 3, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        Bytes other = from_hex(others[i]);
        assert_int_equal(bytes_in_common(&input, &other), counts[i]);
        assert_int_equal(bytes_in_common(&other, &input), counts[i]);
    }
}

RUN_TESTS(cmocka_unit_test(common_bytes_count_only_in_one_order),
          cmocka_unit_test(near_inputs_with_near_seeds_hash_apart),
          cmocka_unit_test(hex_is_read_in_memory_order), cmocka_unit_test(bad_hex_is_refused),
          cmocka_unit_test(edits_give_the_value_that_parsing_does),
          cmocka_unit_test(bytes_sort_as_their_hex_does),
          cmocka_unit_test(a_hash_set_keeps_its_members_as_it_grows))
