#include "unit.h"

#include "worker/external_reply.h"

#include <string.h>

TEST(answers_are_read) {
    static const struct {
        int protocol;
        const char *line;
        size_t length;
        const char *text;
    } cases[] = {
        {1, "invalid", 0, ""},
        {1, "invalid\r", 0, ""},
        {1, "3\ta\tb", 3, "a\tb"},
        {1, "15\ta\r", 15, "a"},
        {1, "1\tinvalid", 1, "invalid"},
        {1, "2\t", 2, ""},
        {1, "99999999999999999999999\ta", G_MAXUINT16, "a"},
        {2, "{\"length\": 0}", 0, ""},
        {2, "{\"length\": 0, \"text\": 7, \"flow\": null}", 0, ""},
        {2, "{\"text\": \"a\\tb\", \"length\": 3}\r", 3, "a\tb"},
        {2, "{\"length\": 1, \"text\": \"a\", \"reads\": [], \"n\": 18446744073709551615}", 1, "a"},
        {2, "{\"length\": 99999999999999999999999, \"text\": \"a\"}", G_MAXUINT16, "a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ExternalReply reply;
        assert_true(external_reply_parse(cases[i].protocol, cases[i].line, strlen(cases[i].line),
                                         &reply, NULL));
        assert_int_equal(reply.length, cases[i].length);
        g_autofree char *text = g_strndup(reply.text, reply.text_size);
        assert_string_equal(text, cases[i].text);
    }
}

static void assert_refused(int protocol, const char *line, const char *words) {
    g_autoptr(GError) error = NULL;
    assert_false(external_reply_parse(protocol, line, strlen(line), &(ExternalReply){0}, &error));
    assert_error_says(error, words);
}

TEST(nonsense_is_refused) {
    static const char *const lines[] = {"", "\r", "3", "3 a", "0\ta", "-1\ta", "\ta", "invalid!"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_refused(1, lines[i], "LENGTH, a tab");
        assert_refused(2, lines[i], "one JSON object a line");
    }
    assert_refused(1, "{\"length\": 0}", "protocol=2");
    assert_refused(2, "[1]", "a list");
    assert_refused(2, "{\"text\": \"a\"}", "\"length\" must");
    assert_refused(2, "{\"length\": \"1\", \"text\": \"a\"}", "\"length\" must");
    assert_refused(2, "{\"length\": -1, \"text\": \"a\"}", "\"length\" must");
    assert_refused(2, "{\"length\": 1.5, \"text\": \"a\"}", "\"length\" must");
    assert_refused(2, "{\"length\": 1, \"text\": null}", "\"text\" must");
}

RUN_TESTS(cmocka_unit_test(answers_are_read), cmocka_unit_test(nonsense_is_refused))
