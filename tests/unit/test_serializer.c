#include "base/serializer.h"
#include "unit.h"

typedef struct {
    uint64_t word;
    bool flag;
    Bytes bytes;
    char text[8];
} Sample;

static void transcribe(Serializer *serializer, Sample *sample) {
    serializer_word(serializer, &sample->word);
    serializer_flag(serializer, &sample->flag);
    serializer_bytes(serializer, &sample->bytes);
    serializer_text(serializer, sample->text, sizeof sample->text);
}

static GBytes *recorded(Sample sample) {
    g_auto(Serializer) serializer = serializer_to_write();
    transcribe(&serializer, &sample);
    return g_bytes_new(serializer.written->str, serializer.written->len);
}

TEST(a_serializer_reads_what_it_recorded) {
    const uint64_t words[] = {0, 127, 128, UINT32_MAX, UINT64_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        Sample sample = {words[i], true, from_hex("00ff80"), "seven.."};
        g_autoptr(GBytes) data = recorded(sample);
        Serializer serializer = serializer_to_read(data);
        Sample played = {.bytes = from_hex("1122334455")};
        transcribe(&serializer, &played);
        assert_false(serializer.is_broken || serializer_has_more(&serializer));
        assert_true(played.word == words[i] && played.flag);
        assert_true(bytes_equal(&played.bytes, &sample.bytes));
        assert_string_equal(played.text, "seven..");
    }
}

TEST(a_serializer_that_is_cut_short_is_broken) {
    g_autoptr(GBytes) data = recorded((Sample){UINT64_MAX, false, from_hex("0102"), "text"});
    for (size_t size = 0; size < g_bytes_get_size(data); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(data, 0, size);
        Serializer serializer = serializer_to_read(cut);
        transcribe(&serializer, &(Sample){0});
        assert_true(serializer.is_broken);
    }
}

TEST(a_text_that_does_not_fit_breaks_the_serializer) {
    g_autoptr(GBytes) data = g_bytes_new("\4text", 5);
    Serializer serializer = serializer_to_read(data);
    char text[4];
    serializer_text(&serializer, text, sizeof text);
    assert_true(serializer.is_broken);
    assert_string_equal(text, "");
}

RUN_TESTS(cmocka_unit_test(a_serializer_reads_what_it_recorded),
          cmocka_unit_test(a_serializer_that_is_cut_short_is_broken),
          cmocka_unit_test(a_text_that_does_not_fit_breaks_the_serializer))
