/* An answer depends only on its input, whatever was decoded before. */
#include "explore/mask.h"
#include "real_decoders.h"

/* More than a worker's batch holds. STRIDE shares no factor with it, so it shuffles. */
enum { INPUTS = 10000, STRIDE = 7919 };

/* A quarter each: plain, at an address, in a context, and both. The contexts are Thumb's `it`s, and
 * the low addresses are where the last input ended. */
static Input draw_input(const Isa *isa, size_t index) {
    Input input = {mask_draw(&(Mask){0}, 1, index, isa->encoding.max_length)};
    if (index & 1)
        input.address = (index & 4 ? 0x401000 : 0) + (index >> 3 & 3) * 2;
    if (index & 2)
        input.after = bytes_from((uint8_t[]){(uint8_t)(index >> 5), 0xbf}, 2);
    return input;
}

static void compare_orders(const char *arch) {
    g_autoptr(Decoders) decoders = decoders_open(arch, NULL);
    g_autoptr(GArray) inputs = g_array_set_size(input_array_new(), INPUTS);
    g_autoptr(GArray) shuffled = g_array_set_size(input_array_new(), INPUTS);
    for (size_t i = 0; i < INPUTS; i++)
        *input_at(inputs, i) = *input_at(shuffled, i * STRIDE % INPUTS) =
            draw_input(decoders->isa, i);
    g_auto(AnswerTable) first = {0};
    g_auto(AnswerTable) second = {0};
    worker_set_ask_all(&decoders->workers, inputs, &first);
    worker_set_ask_all(&decoders->workers, shuffled, &second);
    for (size_t d = 0; d < decoders->roster.count; d++) {
        size_t decoded = 0;
        for (size_t i = 0; i < INPUTS; i++) {
            const Answer *one = &first.of[d].at[i];
            const Answer *other = &second.of[d].at[i * STRIDE % INPUTS];
            decoded += one->length > 0;
            assert_int_not_equal(one->kind, ANSWER_NOT_ASKED);
            if (one->kind != other->kind || one->length != other->length ||
                (one->length && !g_str_equal(one->text, other->text)))
                fail_msg("%s on %s %s: '%s', then '%s'", decoders->roster.at[d].name, arch,
                         input_text(input_at(inputs, i)).text, one->text, other->text);
        }
        assert_true(decoded > INPUTS / 20);
    }
}

TEST(shuffling_changes_no_answer) {
    g_autoptr(GPtrArray) names = isa_shipped_names();
    assert_true(names->len >= 6);
    for (size_t i = 0; i < names->len; i++)
        compare_orders(names->pdata[i]);
}

RUN_TESTS(cmocka_unit_test(shuffling_changes_no_answer))
