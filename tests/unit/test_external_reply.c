#include "unit.h"

#include "decode/external_reply.h"

#include <string.h>

TEST(answers_are_read) {
    static const struct {
        const char *line;
        size_t length;
        const char *text;
    } cases[] = {
        {"invalid", 0, ""},
        {"invalid\r", 0, ""},
        {"3\ta\tb", 3, "a\tb"},
        {"15\ta\r", 15, "a"},
        {"1\tinvalid", 1, "invalid"},
        {"2\t", 2, ""},
        {"99999999999999999999999\ta", G_MAXUINT16, "a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ExternalReply reply;
        assert_true(external_reply_parse(cases[i].line, strlen(cases[i].line), &reply));
        assert_int_equal(reply.length, cases[i].length);
        g_autofree char *text = g_strndup(reply.text, reply.text_size);
        assert_string_equal(text, cases[i].text);
    }
}

TEST(nonsense_is_refused) {
    static const char *const lines[] = {"", "\r", "3", "3 a", "0\ta", "-1\ta", "\ta", "invalid!"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_false(external_reply_parse(lines[i], strlen(lines[i]), &(ExternalReply){0}));
}

RUN_TESTS(cmocka_unit_test(answers_are_read), cmocka_unit_test(nonsense_is_refused))
