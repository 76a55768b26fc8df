#include "unit.h"

#include "base/pattern.h"
#include "base/random.h"

static bool passes(const char *source, const char *text) {
    Prefilter prefilter = prefilter_of(source);
    Sketch sketch;
    sketch_text(text, strlen(text), &sketch);
    return prefilter_passes(&prefilter, &sketch);
}

static const struct {
    const char *source;
    const char *text;
    bool passes;
} rows[] = {
    {"\\block ", "add %eax,%ebx", false},
    {"\\block ", "lock incl (%rax)", true},
    {"(?:j\\w+|call) \\d", "add %eax,%ebx", false},
    {"(?:j\\w+|call) \\d", "jmp 1", true},
    {"(?!lock)add", "add", true},
    {"(?:lock )?add", "add", true},
    {"lock|\\d", "1", true},
    {"[|(]x{0,2}\\(,", "(%rax)", false},
    {"(?i)LOCK", "lock", true},
    {"\\x41", "A", true},
};

TEST(a_prefilter_holds_back_texts_that_lack_a_needed_piece) {
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_int_equal(passes(rows[i].source, rows[i].text), rows[i].passes);
}

static void draw(Random *random, const char *const *parts, size_t count, GString *text) {
    g_string_truncate(text, 0);
    for (uint64_t left = 1 + random_next(random) % 8; left > 0; left--)
        g_string_append(text, parts[random_next(random) % count]);
}

TEST(a_prefilter_passes_every_text_that_matches) {
    static const char *const syntax[] = {
        "a",    "b",   "ab",  "ba",  "c",   "|",   "(",    ")", "(?:", "(?!", "(?=",        "(?<!",
        "(?i)", "?",   "*",   "+",   "{0}", "{2}", "{1,}", "{", "}",   "[",   "]",          "[^",
        "\\(",  "\\b", "\\1", "\\Q", "\\E", ".",   "^",    "$", "(a)", "\\K", "[[:alpha:]]"};
    static const char *const letters[] = {"a", "b", "ab", "c", "A", "(", "{", "]", "|"};
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Random random = {0};
    unsigned held_back = 0;
    for (int i = 0; i < 20000; i++) {
        draw(&random, syntax, G_N_ELEMENTS(syntax), source);
        Pattern *pattern = pattern_new(source->str, NULL);
        for (int j = 0; pattern && j < 20; j++) {
            draw(&random, letters, G_N_ELEMENTS(letters), text);
            if (passes(source->str, text->str))
                continue;
            held_back++;
            if (pattern_matches(pattern, text->str))
                fail_msg("the prefilter of %s holds back %s", source->str, text->str);
        }
        pattern_free(pattern);
    }
    assert_true(held_back > 1000);
}

RUN_TESTS(cmocka_unit_test(a_prefilter_holds_back_texts_that_lack_a_needed_piece),
          cmocka_unit_test(a_prefilter_passes_every_text_that_matches))
