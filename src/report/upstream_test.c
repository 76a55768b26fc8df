#include "report/upstream_test.h"

#include "base/error.h"
#include "base/words.h"
#include "report/tool.h"
#include "store/verdicts.h"

/* High for a text that writes registers and numbers as the reference does, and adds few words. */
static int likeness(const char *text, const char *reference) {
    g_auto(GStrv) words = split_at(text, " ,()[]");
    g_auto(GStrv) known = split_at(reference, " ,()[]");
    int score = 0;
    for (char **word = words; *word; word++)
        score += g_strv_contains((const char *const *)known, *word) ? 2 : -1;
    return score;
}

static bool share(const json_t *one, const json_t *other, const char *key) {
    return g_str_equal(json_text(one, key), json_text(other, key));
}

static bool misleads(const json_t *view, const char *decoder) {
    const json_t *names = json_object_get(json_object_get(view, "assembly"), "misleading");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (g_strcmp0(json_string_value(json_array_get(names, i)), decoder) == 0)
            return true;
    return false;
}

static const json_t *nearest_right_answer(const TestCase *test, const json_t *summary) {
    enum { SAME_ADAPTER = 1000, MISLEADS = 100, LIKE_SPELLING = 2 };
    const json_t *answers = json_object_get(test->view, "answers");
    const json_t *best = NULL;
    const char *kin = tool_value(test->decoder, "spells-like");
    int best_score = INT_MIN;
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        if (!json_count(answer, "length") || !cause_view_trusts(test->view, answer))
            continue;
        const json_t *author = summary_decoder(summary, "name", json_text(answer, "decoder"));
        /* Where its tool knows no address, a decoder may show a target as an offset. */
        if (*json_text(test->view, "at") && !words_include(tool_value(author, "takes"), "address"))
            continue;
        int score = likeness(json_text(answer, "text"), test->seen);
        score += g_strcmp0(json_text(author, "adapter"), kin) == 0 ? LIKE_SPELLING : 0;
        score += share(author, test->decoder, "adapter") ? SAME_ADAPTER : 0;
        score -= misleads(test->view, json_text(answer, "decoder")) ? MISLEADS : 0;
        if (score > best_score) {
            best = answer;
            best_score = score;
        }
    }
    return best;
}

static bool is_rightly_rejected(const json_t *view) {
    const json_t *answers = json_object_get(view, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        if (cause_view_trusts(view, answer) && !json_count(answer, "length"))
            return true;
    }
    return false;
}

/* False if the evidence does not say what the decoder should do. */
static bool decide(TestCase *test, const json_t *summary) {
    const json_t *own = cause_view_answer(test->view, json_text(test->decoder, "name"));
    Verdict verdict = verdict_of(own);
    size_t length = json_count(own, "length");
    if (verdict_of(test->view) == VERDICT_WRONG_DETAILS) {
        test->expectation = EXPECT_DETAILS;
        test->text = json_text(own, "text");
        test->input = cause_view_witness(test->view, length);
        return tool_value(test->decoder, "tests-details");
    }
    if (verdict == VERDICT_DISPUTED || verdict == VERDICT_COUNT)
        return false;
    verdict = verdict_without_details(verdict);
    test->seen = length && verdict != VERDICT_CORRECT ? json_text(own, "text") : NULL;
    const json_t *right = nearest_right_answer(test, summary);
    if (verdict == VERDICT_ACCEPTS_INVALID || (verdict == VERDICT_CORRECT && !length)) {
        test->expectation = EXPECT_REJECTION;
    } else if (right) {
        test->text = json_text(right, "text");
        test->text_from = json_text(right, "decoder");
        length = json_count(right, "length");
        bool is_own_spelling =
            share(summary_decoder(summary, "name", test->text_from), test->decoder, "adapter");
        test->expectation = is_own_spelling ? EXPECT_TEXT : EXPECT_OTHER_TEXT;
    } else if (verdict_is_failure(verdict)) {
        test->expectation = is_rightly_rejected(test->view) ? EXPECT_REJECTION : EXPECT_SURVIVAL;
    } else {
        test->expectation = EXPECT_OTHER_TEXT;
    }
    test->input = cause_view_witness(test->view, length);
    return true;
}

static void test_case_clear(void *test) {
    json_decref(((TestCase *)test)->view);
}

static bool has_input(const GArray *tests, const Input *input) {
    for (size_t i = 0; i < tests->len; i++)
        if (input_equal(&g_array_index(tests, TestCase, i).input, input))
            return true;
    return false;
}

GArray *test_cases_for(const Export *request, const char *adapter) {
    const json_t *summary = store_summary(request->store);
    g_autoptr(json_t) causes = export_chosen_causes(request);
    cause_views_complete(request->store, causes);
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(TestCase));
    g_array_set_clear_func(tests, test_case_clear);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        TestCase test = {.view = json_array_get(causes, i)};
        const char *name = json_text(test.view, "decoder");
        test.decoder = summary_decoder(summary, "name", name);
        bool is_own = g_str_equal(json_text(test.decoder, "adapter"), adapter);
        if (!request->cause && !(is_own && cause_blames(test.view)))
            continue;
        if (!is_own && verdict_of(test.view) != VERDICT_WRONG_DETAILS) {
            test.decoder = summary_decoder(summary, "adapter", adapter);
            note("this cause is %s's, and the format is %s's. The test holds %s to the same bytes.",
                 name, adapter, adapter);
        }
        bool is_decided = decide(&test, summary) && (is_own || test.expectation != EXPECT_DETAILS);
        if (!is_decided && request->cause && test.expectation == EXPECT_DETAILS)
            die("this format cannot assert the details of %s. Use --format markdown.", name);
        if (!is_decided && request->cause)
            die("the run does not say what %s should make of %s, so no test can assert it. Use "
                "--format markdown.",
                json_text(test.decoder, "name"), json_text(test.view, "input"));
        if (is_decided && (test.expectation == EXPECT_DETAILS || !has_input(tests, &test.input))) {
            json_incref(test.view);
            g_array_append_val(tests, test);
        }
    }
    if (!tests->len)
        note("no cause blames %s, so there is no test to write.", adapter);
    return tests;
}

char **test_case_remarks(const TestCase *test) {
    GPtrArray *lines = g_ptr_array_new();
    g_ptr_array_add(lines,
                    g_strdup_printf("%s %s (Teasel cause %s).", json_text(test->view, "release"),
                                    json_text(test->view, "title"), json_text(test->view, "id")));
    if (!input_is_plain(&test->input))
        g_ptr_array_add(lines, g_strdup_printf("Input: %s", json_text(test->view, "input")));
    if (test->expectation == EXPECT_DETAILS)
        g_ptr_array_add(lines,
                        g_strdup_printf("Expected: %s", json_text(test->view, "expected_details")));
    if (test->seen)
        g_ptr_array_add(lines, g_strdup_printf("Seen: %s", test->seen));
    if (test->expectation == EXPECT_OTHER_TEXT && test->text)
        g_ptr_array_add(lines, g_strdup_printf("Expected, in the spelling of %s: %s",
                                               test->text_from, test->text));
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}
