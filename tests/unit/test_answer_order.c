/* An answer depends only on its bytes, whatever was decoded before. */
#include "explore/mask.h"
#include "real_decoders.h"

/* More than a worker's batch holds. STRIDE shares no factor with it, so it shuffles. */
enum { INPUTS = 10000, STRIDE = 7919 };

static void compare_orders(const char *arch) {
    g_autoptr(Decoders) decoders = decoders_open(arch, NULL);
    g_autoptr(GArray) inputs = g_array_set_size(bytes_array_new(), INPUTS);
    g_autoptr(GArray) shuffled = g_array_set_size(bytes_array_new(), INPUTS);
    for (size_t i = 0; i < INPUTS; i++)
        *bytes_at(inputs, i) = *bytes_at(shuffled, i * STRIDE % INPUTS) =
            mask_draw(&(Mask){0}, 1, i, decoders->isa->encoding.max_length);
    g_auto(AnswerTable) first = {0};
    g_auto(AnswerTable) second = {0};
    worker_set_ask_all_bytes(&decoders->workers, inputs, &first);
    worker_set_ask_all_bytes(&decoders->workers, shuffled, &second);
    for (size_t d = 0; d < decoders->roster.count; d++) {
        size_t decoded = 0;
        for (size_t i = 0; i < INPUTS; i++) {
            const Answer *one = &first.of[d].at[i];
            const Answer *other = &second.of[d].at[i * STRIDE % INPUTS];
            decoded += one->length > 0;
            if (one->kind != other->kind || one->length != other->length ||
                (one->length && !g_str_equal(one->text, other->text)))
                fail_msg("%s on %s %s: '%s', then '%s'", decoders->roster.at[d].name, arch,
                         bytes_hex(bytes_at(inputs, i)).text, one->text, other->text);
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
