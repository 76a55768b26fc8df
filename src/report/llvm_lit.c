/* One lit test for llvm/test/MC/Disassembler. */
#include "base/words.h"
#include "report/tool.h"
#include "report/upstream_test.h"

#include <string.h>

/* lit and FileCheck obey words such as `RUN:` and `END.` anywhere in a line. */
static bool ends_directive(const char *text, const char *next) {
    if (next - text < 2 || !strchr(":.{", *next))
        return false;
    const char *start = next;
    while (start > text && (g_ascii_isalnum(start[-1]) || start[-1] == '-'))
        start--;
    for (; start + 1 < next; start++)
        if (g_ascii_isupper(start[0]) && g_ascii_isupper(start[1]))
            return true;
    return false;
}

static void write_remarks(const TestCase *test, FILE *out) {
    g_auto(GStrv) lines = test_case_remarks(test);
    for (char **line = lines; *line; line++) {
        fputs("## ", out);
        for (const char *next = *line; *next; next++)
            fprintf(out, "%s%c", ends_directive(*line, next) ? " " : "", *next);
        fputc('\n', out);
    }
}

static void write_literal(const char *word, FILE *out) {
    for (const char *next = word; *next; next++) {
        bool could_open = strchr("{[", *next) && next[1] && strchr("{[:.", next[1]);
        if (could_open || ends_directive(word, next))
            fprintf(out, "{{[%c]}}", *next);
        else
            fputc(*next, out);
    }
}

/* Matches the whole instruction, up to any comment. llvm-mc may give a prefix a line of its own. */
static void write_check(const char *directive, const char *text, const TestCase *test, FILE *out) {
    const char *prefixes = tool_setting(test->decoder, "lone-prefixes");
    g_auto(GStrv) words = split_words(text);
    fprintf(out, "# %s: {{^ *}}", directive);
    for (char **word = words; *word; word++) {
        write_literal(*word, out);
        if (word[1])
            fputs(words_include(prefixes, *word) ? "{{[[:space:]]+}}" : " ", out);
    }
    fputs(g_str_has_suffix(text, "{") ? "{{()}}\n" : "{{ *$| +(# |// |@ )}}\n", out);
}

/* A context may reach past its input, and so into the next case's bytes. */
static bool needs_own_run(const TestCase *test) {
    return test->expectation == EXPECT_REJECTION || test->expectation == EXPECT_SURVIVAL ||
           !input_is_plain(&test->input);
}

static void write_text_checks(const char *prefix, const TestCase *test, FILE *out) {
    g_autofree char *denial = g_strconcat(prefix, "-NOT", NULL);
    if (test->expectation == EXPECT_TEXT)
        write_check(prefix, test->text, test, out);
    else if (test->seen)
        write_check(denial, test->seen, test, out);
    else
        fprintf(out, "# %s: instruction encoding\n", denial);
}

static void write_own_run(const TestCase *test, const char *numbers, const char *flags, FILE *out) {
    bool is_rejected = test->expectation == EXPECT_REJECTION;
    g_autofree char *prefix =
        g_strconcat(is_rejected ? "BAD-" : "TEXT-", json_text(test->view, "id"), NULL);
    fprintf(out, "# RUN: echo '%s' | llvm-mc %s", numbers, flags);
    if (test->expectation == EXPECT_SURVIVAL) {
        fputc('\n', out);
        return;
    }
    fprintf(out, " 2>&1 | FileCheck %%s --check-prefix=%s%s\n", prefix,
            is_rejected ? "" : " --implicit-check-not=warning:");
    if (is_rejected)
        fprintf(out, "# %s: warning: {{invalid|potentially undefined}} instruction encoding\n",
                prefix);
    else
        write_text_checks(prefix, test, out);
}

static void write_case(const TestCase *test, const char *flags, FILE *out) {
    g_autofree char *numbers = code_listed(&test->input, "0x%02x", " ");
    write_remarks(test, out);
    if (!tool_takes(test->decoder, &test->input)) {
        fputs("## There is no test for this, since llvm-mc cannot be told an address.\n", out);
    } else if (needs_own_run(test)) {
        write_own_run(test, numbers, flags, out);
    } else {
        write_text_checks("CHECK", test, out);
        fprintf(out, "%s\n", numbers);
    }
}

void export_llvm_lit(const Export *request, FILE *out) {
    g_autoptr(GArray) tests = test_cases_for(request, "llvm");
    if (!tests->len)
        return;
    g_autofree char *flags = tool_words(g_array_index(tests, TestCase, 0).decoder, "flags");
    bool has_listed_bytes = false;
    for (size_t i = 0; i < tests->len; i++)
        has_listed_bytes |= !needs_own_run(&g_array_index(tests, TestCase, i));
    if (has_listed_bytes)
        fprintf(out, "# RUN: llvm-mc %s %%s 2>&1 | FileCheck %%s --implicit-check-not=warning:\n",
                flags);
    for (size_t i = 0; i < tests->len; i++) {
        fputs(i || has_listed_bytes ? "\n" : "", out);
        write_case(&g_array_index(tests, TestCase, i), flags, out);
    }
}
