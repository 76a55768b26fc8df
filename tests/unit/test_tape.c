#include "base/tape.h"
#include "unit.h"

typedef struct {
    uint64_t word;
    bool flag;
    Bytes bytes;
    char text[8];
} Sample;

static void transcribe(Tape *tape, Sample *sample) {
    tape_word(tape, &sample->word);
    tape_flag(tape, &sample->flag);
    tape_bytes(tape, &sample->bytes);
    tape_text(tape, sample->text, sizeof sample->text);
}

static GBytes *recorded(Sample sample) {
    g_auto(Tape) tape = tape_to_record();
    transcribe(&tape, &sample);
    return g_bytes_new(tape.recording->str, tape.recording->len);
}

TEST(a_tape_plays_what_it_recorded) {
    const uint64_t words[] = {0, 127, 128, UINT32_MAX, UINT64_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        Sample sample = {words[i], true, from_hex("00ff80"), "seven.."};
        g_autoptr(GBytes) data = recorded(sample);
        Tape tape = tape_to_play(data);
        Sample played = {.bytes = from_hex("1122334455")};
        transcribe(&tape, &played);
        assert_false(tape.is_broken || tape_has_more(&tape));
        assert_true(played.word == words[i] && played.flag);
        assert_true(bytes_equal(&played.bytes, &sample.bytes));
        assert_string_equal(played.text, "seven..");
    }
}

TEST(a_tape_that_is_cut_short_is_broken) {
    g_autoptr(GBytes) data = recorded((Sample){UINT64_MAX, false, from_hex("0102"), "text"});
    for (size_t size = 0; size < g_bytes_get_size(data); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(data, 0, size);
        Tape tape = tape_to_play(cut);
        transcribe(&tape, &(Sample){0});
        assert_true(tape.is_broken);
    }
}

TEST(a_text_that_does_not_fit_breaks_the_tape) {
    g_autoptr(GBytes) data = g_bytes_new("\4text", 5);
    Tape tape = tape_to_play(data);
    char text[4];
    tape_text(&tape, text, sizeof text);
    assert_true(tape.is_broken);
    assert_string_equal(text, "");
}

RUN_TESTS(cmocka_unit_test(a_tape_plays_what_it_recorded),
          cmocka_unit_test(a_tape_that_is_cut_short_is_broken),
          cmocka_unit_test(a_text_that_does_not_fit_breaks_the_tape))
