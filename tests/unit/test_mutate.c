#include "explore/mutate.h"
#include "unit.h"

enum { S = LABEL_STRUCTURAL, R = LABEL_RESERVED, U = LABEL_UNUSED };

/* The third byte is padding. */
static BitMap example(void) {
    return (BitMap){.input = from_hex("15a577"),
                    .length = 2,
                    .labels = {S, S, R, U, S, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, S, 1}};
}

static bool holds(const GArray *mutants, const char *hex) {
    Bytes wanted = from_hex(hex);
    for (size_t i = 0; i < mutants->len; i++)
        if (bytes_equal(bytes_at(mutants, i), &wanted))
            return true;
    return false;
}

TEST(structural_bits_flip_singly_and_in_pairs) {
    static const char *const expected[] = {"95a577", "55a577", "1da577",
                                           "d5a577", "9da577", "5da577"};
    BitMap map = example();
    g_autoptr(GArray) mutants = bytes_array_new();
    mutate_structure(&map, mutants);
    assert_int_equal(mutants->len, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_true(holds(mutants, expected[i]));
}

TEST(each_field_gets_all_zeros_and_all_ones) {
    static const char *const expected[] = {"150077", "15ff77", "10a577", "17a577"};
    BitMap map = example();
    g_autoptr(GArray) mutants = bytes_array_new();
    mutate_fields(&map, &(Random){0}, mutants);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_true(holds(mutants, expected[i]));
}

TEST(fields_get_random_values_and_no_other_bit_changes) {
    BitMap map = example();
    g_autoptr(GArray) mutants = bytes_array_new();
    for (uint64_t key = 0; key < 100; key++)
        mutate_fields(&map, &(Random){.key = key}, mutants);
    bool met[256] = {false};
    unsigned values = 0;
    for (size_t i = 0; i < mutants->len; i++) {
        const Bytes *mutant = bytes_at(mutants, i);
        assert_int_equal(mutant->at[0] & 0xf8, 0x10);
        assert_int_equal(mutant->at[2], 0x77);
        values += !met[mutant->at[1]];
        met[mutant->at[1]] = true;
    }
    assert_true(values > 50);
}

RUN_TESTS(cmocka_unit_test(structural_bits_flip_singly_and_in_pairs),
          cmocka_unit_test(each_field_gets_all_zeros_and_all_ones),
          cmocka_unit_test(fields_get_random_values_and_no_other_bit_changes))
