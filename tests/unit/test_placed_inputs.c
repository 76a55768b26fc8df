/* What the shipped adapters print at an address and in a context. */
#include "real_decoders.h"

static GArray *inputs_of(const char *words) {
    GArray *inputs = input_array_new();
    g_auto(GStrv) each = g_strsplit(words, " ", 0);
    for (char **word = each; *word; word++) {
        Input input;
        assert_true(input_parse(*word, &input, NULL));
        input_append(inputs, input);
    }
    return inputs;
}

TEST(texts_follow_the_address_and_the_context) {
    static const struct {
        const char *arch, *decoder, *input, *pattern;
    } cases[] = {
        {"x86_64", "capstone", "e8fb000000@0x401000", "call* 0x401100"},
        {"x86_64", "gnu", "e8fb000000@0x7f0000401000", "call 0x7f0000401100"},
        {"x86_64", "gnu", "e8fb000000@0xfffffffffffffffe", "call 0xfe"},
        {"x86_64", "llvm", "e8fb000000@0x401000", "callq 251"},
        {"x86_64", "zydis", "e8fb000000@0x401000", "call 0x0000000000401100"},
        {"x86_64", "zydis", "ff142500114000@0x401000", "call ?0x0000000000401100"},
        {"x86_64", "zydis", "7410@0x401000", "jz 0x0000000000401012"},
        {"x86_64", "zydis", "488d0510000000@0x401000", "lea 0x10(%rip), %rax"},
        {"aarch64", "gnu", "04000014@0x401000", "b 0x401010"},
        {"thumb", "capstone", "08bf+8818", "addeq r0, r1, r2"},
        {"thumb", "gnu", "08bf+8818", "addeq r0, r1, r2"},
        {"thumb", "llvm", "08bf+8818", "addeq r0, r1, r2"},
        {"thumb", "capstone", "0cbf8818+8818@0x8000", "addne r0, r1, r2"},
        {"thumb", "gnu", "0cbf8818+8818@0x8000", "addne r0, r1, r2"},
        {"thumb", "llvm", "0cbf8818+8818@0x8000", "addne r0, r1, r2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Decoders) decoders = decoders_open(cases[i].arch, cases[i].decoder);
        g_autoptr(GArray) inputs = inputs_of(cases[i].input);
        g_auto(Answers) answers = {0};
        worker_set_ask(&decoders->workers, 0, inputs, &answers);
        if (!g_pattern_match_simple(cases[i].pattern, answers.at[0].text))
            fail_msg("%s on %s: '%s'", cases[i].decoder, cases[i].input, answers.at[0].text);
    }
}

TEST(a_decoder_is_not_asked_what_it_cannot_take) {
    g_autoptr(Decoders) decoders = decoders_open("thumb", "gnu");
    decoders->roster.at[0].takes_context = false;
    g_autoptr(GArray) inputs = inputs_of("8818 08bf+8818 00e0@0x100 08bf+8818 08bf+00e0 7047");
    const char *texts[] = {"adds r0, r1, r2", NULL, "b.n 0x104", NULL, NULL, "bx lr"};
    g_auto(Answers) answers = {0};
    worker_set_ask(&decoders->workers, 0, inputs, &answers);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_int_equal(answers.at[i].kind, texts[i] ? ANSWER_DECODED : ANSWER_NOT_ASKED);
        assert_string_equal(answers.at[i].text, texts[i] ? texts[i] : "");
    }
    assert_int_equal(decoders->workers.decodes, 3);
}

RUN_TESTS(cmocka_unit_test(texts_follow_the_address_and_the_context),
          cmocka_unit_test(a_decoder_is_not_asked_what_it_cannot_take))
