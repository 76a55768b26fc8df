/* A decoder's text reaches titles and reasons too, so all of it is escaped or fenced. */
#include "report/markdown.h"

#include "base/error.h"
#include "report/evidence_lines.h"
#include "report/export.h"
#include "report/terminal.h"
#include "store/verdicts.h"

#include <string.h>

static void add_prose(GString *report, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>&#|~$", *text))
            g_string_append_c(report, '\\');
        g_string_append_c(report, *text);
    }
}

/* Backticks: more than any run of them in the text. */
static char *fence_for(const char *text, size_t fewest) {
    for (; *text; text++)
        fewest = MAX(fewest, strspn(text, "`") + 1);
    return g_strnfill(fewest, '`');
}

static void add_code(GString *report, const char *text) {
    g_autofree char *fence = fence_for(text, 1);
    const char *padding = fence[1] || !*text ? " " : "";
    g_string_append_printf(report, "%s%s%s%s%s", fence, padding, text, padding, fence);
}

static void add_block(GString *report, const char *lead, const char *language, const char *lines) {
    g_autofree char *fence = fence_for(lines, 3);
    if (*lines)
        g_string_append_printf(report, "\n%s\n\n%s%s\n%s%s\n", lead, fence, language, lines, fence);
}

/* A title marks its code with backticks. */
static void add_title(GString *report, const char *title) {
    g_auto(GStrv) pieces = g_strsplit(title, "`", -1);
    for (size_t i = 0; pieces[i]; i++) {
        /* Two spans that touched would run together. */
        bool is_code = i % 2 && pieces[i + 1] && (*pieces[i + 1] || !pieces[i + 2]);
        if (is_code)
            add_code(report, pieces[i]);
        else
            add_prose(report, pieces[i]);
    }
}

static void add_placement(GString *report, const json_t *view) {
    static const char *const labels[][2] = {{"after", "After the bytes"}, {"at", "At the address"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (!*json_text(view, labels[i][0]))
            continue;
        g_string_append_printf(report, "\n- **%s:** ", labels[i][1]);
        add_code(report, json_text(view, labels[i][0]));
    }
}

static void add_fields(GString *report, const json_t *view, const json_t *summary) {
    g_autofree char *settings = evidence_settings(view, summary);
    g_string_append(report, "- **Version:** ");
    add_prose(report, json_text(view, "release"));
    g_string_append(report, "\n- **Mode:** ");
    add_code(report, settings);
    g_string_append(report, "\n- **Bytes, in memory order:** ");
    add_code(report, json_text(view, "bytes"));
    if (*json_text(view, "word"))
        g_string_append_printf(report, " (the word `%s`)", json_text(view, "word"));
    add_placement(report, view);
    g_string_append(report, "\n- **Seen:** ");
    const json_t *own = cause_view_answer(view, json_text(view, "decoder"));
    add_code(report, answer_shown(own));
    g_string_append(report, rejection_mark(own, json_count(own, "length")));
    g_string_append(report, "\n- **Expected:** ");
    if (*json_text(view, "expected_details")) {
        add_prose(g_string_append(report, "that text, with "), json_text(view, "expected_details"));
    } else if (*json_text(view, "expected_from")) {
        add_code(report, json_text(view, "expected"));
        g_autofree char *source = expected_source(view);
        add_prose(g_string_append(report, ", "), source);
    } else {
        g_string_append(report, expectation_in_words(view));
    }
    g_string_append(report, "\n- **Evidence:** ");
    add_prose(report, json_text(view, "reason"));
    if (cause_is_lenient(view))
        g_string_append(report, "\n- **Class:** lenient. The text shows the invalid form "
                                "faithfully, which some projects allow on purpose.");
    g_string_append_c(report, '\n');
}

char *markdown_report(const json_t *view, const json_t *summary) {
    GString *report = g_string_new("# ");
    g_autofree char *title = g_strdup_printf("%s: %s %s", json_text(summary, "arch"),
                                             json_text(view, "release"), json_text(view, "title"));
    add_title(report, title);
    g_string_append(report, "\n\n");
    add_fields(report, view, summary);
    g_autofree char *command = g_strconcat(json_text(view, "command"), "\n", NULL);
    g_autofree char *answers = evidence_answers(view, summary);
    g_autofree char *trigger = evidence_trigger(view);
    g_autofree char *samples = evidence_samples(view);
    add_block(report, "To reproduce:", "sh", command);
    bool is_moved = *json_text(view, "at");
    add_block(report,
              is_moved ? "Each decoder's answer, with the instruction at that address:"
                       : "Each decoder's answer, with the instruction at address 0:",
              "text", answers);
    g_autofree char *claims = evidence_claims(view);
    add_block(report, "What each says that it does:", "text", claims);
    add_block(report, "A flip of any bit but an `x` ends this fault:", "text", trigger);
    add_block(report, "More inputs with this fault:", "text", samples);
    g_autofree char *verdict = verdict_in_words(view);
    uint64_t count = json_count(view, "count");
    g_string_append_printf(report, "\nFound by Teasel %s: cause `%s`, %s, %s finding%s.\n",
                           json_text(summary, "teasel"), json_text(view, "id"), verdict,
                           grouped(count).text, count == 1 ? "" : "s");
    return g_string_free(report, FALSE);
}

void export_markdown(const Export *request, FILE *out) {
    g_autoptr(json_t) causes = export_chosen_causes(request);
    cause_views_complete(request->store, causes);
    size_t written = 0;
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *view = json_array_get(causes, i);
        if (!request->cause && !cause_blames(view))
            continue;
        g_autofree char *report = markdown_report(view, store_summary(request->store));
        fprintf(out, "%s%s", written++ ? "\n" : "", report);
    }
    if (!written)
        note("no cause blames a decoder, so there is no bug to report.");
}
