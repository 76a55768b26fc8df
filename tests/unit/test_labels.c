#include "explore/labels.h"
#include "real_decoders.h"

#include <inttypes.h>

typedef enum { PRELIMINARY, REFINED, WITH_SHORTCUT } Method;

typedef struct {
    unsigned length;
    uint64_t decodes;
    char text[MAX_BITS + MAX_BYTES]; /* S, R, U or a field's digit for each bit */
} Labels;

/* The padding is fixed, and equals no number in the texts. */
static Labels labels_of(Decoders *decoders, const char *hex, Method method) {
    BitMap map = {.input = from_hex(hex)};
    while (map.input.size < decoders->isa->encoding.max_length)
        map.input.at[map.input.size++] = 0x5d;
    uint64_t before = decoders->workers.decodes;
    label_bits(&(Labeller){.isa = decoders->isa,
                           .workers = &decoders->workers,
                           .refine = method >= REFINED,
                           .shortcut = method == WITH_SHORTCUT},
               &map, 1);
    Labels labels = {.length = map.length, .decodes = decoders->workers.decodes - before};
    for (unsigned bit = 0, size = 0; bit < 8 * map.length; bit++) {
        if (bit && bit % 8 == 0)
            labels.text[size++] = ' ';
        labels.text[size++] = "URS0123456789"[map.labels[bit] - LABEL_UNUSED];
    }
    return labels;
}

TEST(figure_3) {
    static const char *const names[] = {"gnu", "llvm", "capstone"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Decoders) decoders = decoders_open("x86_64", names[i]);
        assert_string_equal(labels_of(decoders, "b4df", WITH_SHORTCUT).text, "SSSSS222 11111111");
    }
}

/* adc $0xdf,%sil. Flipping the REX prefix's third bit makes it data16, and the operand %dh. */
static const char figure_4[] = "4680d6df";

TEST(figure_4_refinement_turns_a_rex_bit_structural) {
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "capstone");
    assert_int_equal(labels_of(decoders, figure_4, PRELIMINARY).text[2], '2');
    Labels refined = labels_of(decoders, figure_4, REFINED);
    assert_int_equal(refined.text[2], 'S');
    assert_int_equal(refined.text[7], '2'); /* REX.B only picks a register */
}

TEST(the_shortcut_saves_decodes_and_changes_no_label) {
    static const char *const inputs[] = {"b4df", figure_4};
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "capstone");
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        Labels slow = labels_of(decoders, inputs[i], REFINED);
        Labels quick = labels_of(decoders, inputs[i], WITH_SHORTCUT);
        print_message("%s: %" PRIu64 " decodes, or %" PRIu64 " with the shortcut\n", inputs[i],
                      slow.decodes, quick.decodes);
        assert_string_equal(quick.text, slow.text);
        assert_true(3 * quick.decodes < 2 * slow.decodes);
    }
}

TEST(a_number_that_equals_a_byte_by_chance_is_no_immediate) {
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "llvm");
    /* The scale 4 equals the ModRM byte, and the immediate 1 does not lie last in `enter`. */
    static const char *const inputs[] = {"8b0498", "c8010001"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        assert_string_equal(labels_of(decoders, inputs[i], WITH_SHORTCUT).text,
                            labels_of(decoders, inputs[i], REFINED).text);
}

TEST(reserved_and_unused_bits_are_found) {
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "llvm");
    /* lea needs a memory operand, and with no index register REX.X does nothing. */
    assert_int_equal(labels_of(decoders, "8d4310", PRELIMINARY).text[9], 'R');
    assert_int_equal(labels_of(decoders, "4811d8", REFINED).text[6], 'U');
}

TEST(the_length_is_that_of_the_shortest_prefix_with_the_same_text) {
    static const struct {
        const char *arch;
        const char *hex;
        unsigned length;
    } rows[] = {
        {"x86_64", "90", 1},
        {"x86_64", "b4df", 2},
        {"x86_64", "48b80000000000000000", 10},
        {"x86_64", "06", 0},
        {"aarch64", "2000028b", 4},
        {"ppc64", "7c632214", 4},
        {"ppc64", "0600000038640005", 8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Decoders) decoders = decoders_open(rows[i].arch, "gnu");
        assert_int_equal(labels_of(decoders, rows[i].hex, PRELIMINARY).length, rows[i].length);
    }
}

RUN_TESTS(cmocka_unit_test(figure_3),
          cmocka_unit_test(figure_4_refinement_turns_a_rex_bit_structural),
          cmocka_unit_test(the_shortcut_saves_decodes_and_changes_no_label),
          cmocka_unit_test(a_number_that_equals_a_byte_by_chance_is_no_immediate),
          cmocka_unit_test(reserved_and_unused_bits_are_found),
          cmocka_unit_test(the_length_is_that_of_the_shortest_prefix_with_the_same_text))
