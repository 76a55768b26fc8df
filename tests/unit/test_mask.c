#include "explore/mask.h"
#include "unit.h"

static Mask mask_of(const char *text) {
    Mask mask;
    assert_true(mask_parse(text, 4, &mask, NULL));
    return mask;
}

TEST(each_character_sets_one_bit_from_the_top) {
    Mask mask = mask_of("10xx_nnX1 0000000N");
    assert_int_equal(mask.bits, 16);
    assert_string_equal(bytes_hex(&mask.fixed).text, "c1fe");
    assert_string_equal(bytes_hex(&mask.value).text, "8100");
    assert_string_equal(bytes_hex(&mask.counted).text, "0c01");
}

TEST(bad_masks_are_refused) {
    static const char *const rows[][2] = {
        {"", "0 bits"},
        {"0101", "4 bits"},
        {"0101012x", "character 7"},
        {"xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx", "at most 32"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        assert_false(mask_parse(rows[i][0], 4, &(Mask){0}, &error));
        assert_error_says(error, rows[i][1]);
    }
}

TEST(a_mask_allows_only_its_fixed_bits) {
    Mask mask = mask_of("1010xxxx xxxxxxx1");
    static const struct {
        const char *hex;
        bool allowed;
    } rows[] = {{"a001", true}, {"afff00", true}, {"a5", true}, {"b001", false}, {"a0fe", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Bytes input = from_hex(rows[i].hex);
        assert_int_equal(mask_allows(&mask, &input), rows[i].allowed);
        mask_apply(&mask, &input);
        assert_true(mask_allows(&mask, &input));
    }
}

TEST(draws_fix_count_and_vary_bits) {
    Mask mask = mask_of("101000nn xxxxxxxx");
    unsigned ever_set = 0;
    unsigned always_set = 0xff;
    for (uint64_t i = 0; i < 64; i++) {
        Bytes input = mask_draw(&mask, 7, i, 4);
        assert_int_equal(input.size, 4);
        assert_int_equal(input.at[0], 0xa0 + i % 4);
        ever_set |= input.at[1];
        always_set &= input.at[1];
    }
    assert_int_equal(ever_set, 0xff);
    assert_int_equal(always_set, 0);
}

RUN_TESTS(cmocka_unit_test(each_character_sets_one_bit_from_the_top),
          cmocka_unit_test(bad_masks_are_refused),
          cmocka_unit_test(a_mask_allows_only_its_fixed_bits),
          cmocka_unit_test(draws_fix_count_and_vary_bits))
