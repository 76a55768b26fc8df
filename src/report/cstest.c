/* A YAML file for Capstone's cstest. */
#include "base/error.h"
#include "base/words.h"
#include "report/cstest_details.h"
#include "report/tool.h"
#include "report/upstream_test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* JSON's strings and arrays are YAML too. */
static void write_member(const char *key, json_t *value, FILE *out) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    fprintf(out, "%s: %s\n", key, text);
    free(text);
    json_decref(value);
}

static void write_input(const TestCase *test, const json_t *summary, FILE *out) {
    g_autofree char *numbers = code_listed(&test->input, "0x%02x", ", ");
    g_autofree char *arch = tool_words(test->decoder, "test-arch");
    g_autofree char *options = tool_words(test->decoder, "test-options");
    if (!arch || !options)
        die("cstest's name for this architecture is unknown. Add it to "
            "share/teasel/report/tools.ini.");
    g_auto(GStrv) words = split_at(options, ",");
    json_t *list = json_array();
    for (char **word = words; *word; word++)
        json_array_append_new(list, json_string(*word));
    if (test->expectation == EXPECT_DETAILS)
        json_array_append_new(list, json_string("CS_OPT_DETAIL"));
    fprintf(out, "    input:\n      bytes: [ %s ]\n", numbers);
    write_member("      arch", json_string(arch), out);
    write_member("      options", list, out);
    if (code_start(summary, &test->input))
        fprintf(out, "      address: 0x%" PRIx64 "\n", code_start(summary, &test->input));
}

/* Whether a right text has no word before one that starts like this. */
static bool opens_a_right_text(const json_t *view, const char *word) {
    enum { SHORTEST_STEM = 3 };
    const json_t *answers = json_object_get(view, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        if (cause_view_trusts(view, answer) && g_ascii_isalpha(*word) &&
            strncmp(json_text(answer, "text"), word, SHORTEST_STEM) == 0)
            return true;
    }
    return false;
}

/* Capstone shows no prefix that has no effect. */
static const char *without_idle_prefixes(const TestCase *test) {
    for (const char *blank = test->text; (blank = strchr(blank, ' ')); blank++)
        if (opens_a_right_text(test->view, blank + 1) && g_strcmp0(blank + 1, test->seen) != 0)
            return blank + 1;
    return test->text;
}

/* cstest forgives case and the base of numbers, but wants a space after each comma. */
static json_t *respelt(const TestCase *test) {
    g_autoptr(GString) spaced = g_string_new(without_idle_prefixes(test));
    g_string_replace(spaced, ", ", ",", 0);
    g_string_replace(spaced, ",", ", ", 0);
    return json_string(spaced->str);
}

/* What the user must add before the case can run, or NULL. */
static const char *missing_part(const TestCase *test, const json_t *details) {
    if (test->expectation == EXPECT_DETAILS && !details)
        return "Teasel cannot put these details in cstest's terms; fill in details.";
    if (test->input.after.size)
        return "The bytes start with a context; list its instructions first under insns.";
    if (!test->text && test->expectation != EXPECT_REJECTION)
        return "No right text is known; fill in asm_text.";
    return NULL;
}

static void write_case(const TestCase *test, const json_t *summary, FILE *out) {
    g_auto(GStrv) remarks = test_case_remarks(test);
    for (char **line = remarks; *line; line++)
        fprintf(out, "  # %s\n", *line);
    if (test->text && test->expectation == EXPECT_OTHER_TEXT)
        fputs("  # Capstone may spell that another way; then mend asm_text.\n", out);
    g_autoptr(json_t) details =
        test->expectation == EXPECT_DETAILS
            ? cstest_details(cause_view_answer(test->view, json_text(test->view, "decoder")),
                             json_object_get(test->view, "faults"),
                             tool_setting(test->decoder, "arch"))
            : NULL;
    if (details && !json_object_get(details, tool_setting(test->decoder, "arch")))
        fputs("  # cstest compares lists in order, and a mended Capstone may have another.\n", out);
    fputs("  -\n", out);
    if (missing_part(test, details))
        fprintf(out, "    skip: true\n    skip_reason: \"%s\"\n", missing_part(test, details));
    write_input(test, summary, out);
    fputs("    expected:\n", out);
    if (!test->text) {
        fputs("      insns: []\n", out);
        return;
    }
    fputs("      insns:\n        -\n", out);
    write_member("          asm_text",
                 test->expectation == EXPECT_OTHER_TEXT ? respelt(test) : json_string(test->text),
                 out);
    if (details)
        write_member("          details", json_incref(details), out);
}

void export_cstest(const Export *request, FILE *out) {
    g_autoptr(GArray) tests = test_cases_for(request, "capstone");
    fputs(tests->len ? "test_cases:\n" : "test_cases: []\n", out);
    for (size_t i = 0; i < tests->len; i++)
        write_case(&g_array_index(tests, TestCase, i), store_summary(request->store), out);
}
