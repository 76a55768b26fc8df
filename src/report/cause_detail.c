#include "report/cause_detail.h"

#include "base/words.h"
#include "report/evidence_lines.h"
#include "report/terminal.h"
#include "store/verdicts.h"

enum { LABEL_WIDTH = 10, MOST_MNEMONICS = 40 };

static void print_field(const char *label, const char *text) {
    printf("  %s%-*s%s", style(STYLE_DIM), LABEL_WIDTH, label, style(STYLE_PLAIN));
    print_wrapped(text, LABEL_WIDTH + 2);
}

static void print_heading(const char *heading) {
    printf("\n%s%s%s\n", style(STYLE_BOLD), heading, style(STYLE_PLAIN));
}

static void print_block(const char *heading, const char *text) {
    g_auto(GStrv) lines = split_at(text, "\n");
    if (*lines)
        print_heading(heading);
    for (char **line = lines; *line; line++)
        printf("  %s\n", *line);
}

static char *mnemonics_line(const json_t *view) {
    const json_t *mnemonics = json_object_get(view, "mnemonics");
    size_t count = json_array_size(mnemonics);
    g_autofree char *names = json_join(mnemonics, MOST_MNEMONICS, " ");
    return count > MOST_MNEMONICS
               ? g_strdup_printf("%s and %zu more", names, count - MOST_MNEMONICS)
               : g_steal_pointer(&names);
}

static void print_fields(const json_t *view, const json_t *summary) {
    g_autofree char *settings = evidence_settings(view, summary);
    g_autofree char *decoder = g_strdup_printf("%s (%s)", json_text(view, "release"), settings);
    g_autofree char *source = expected_source(view);
    g_autofree char *expected =
        *json_text(view, "expected_from")
            ? g_strdup_printf("%s   (%s)", json_text(view, "expected"), source)
            : g_strdup(expectation_in_words(view));
    const json_t *own = cause_view_answer(view, json_text(view, "decoder"));
    g_autofree char *seen =
        g_strconcat(answer_shown(own), rejection_mark(own, json_count(own, "length")), NULL);
    g_autofree char *mnemonics = mnemonics_line(view);
    print_field("decoder", decoder);
    print_field("bytes", json_text(view, "bytes"));
    if (*json_text(view, "word"))
        print_field("word", json_text(view, "word"));
    if (*json_text(view, "after"))
        print_field("after", json_text(view, "after"));
    if (*json_text(view, "at"))
        print_field("at", json_text(view, "at"));
    print_field("seen", seen);
    print_field("expected", *json_text(view, "expected_details")
                                ? json_text(view, "expected_details")
                                : expected);
    print_field("findings", grouped(json_count(view, "count")).text);
    if (*mnemonics)
        print_field("affects", mnemonics);
}

static void print_reasons(const json_t *view) {
    const json_t *faults = json_object_get(view, "faults");
    const json_t *answers = faults ? NULL : json_object_get(view, "answers");
    print_heading("Evidence");
    for (size_t i = 0; i < json_array_size(faults); i++) {
        fputs("  ", stdout);
        print_wrapped(json_text(json_array_get(faults, i), "reason"), 4);
    }
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        g_autofree char *line =
            g_strdup_printf("%s: %s", json_text(answer, "decoder"), json_text(answer, "reason"));
        if (!*json_text(answer, "reason"))
            continue;
        fputs("  ", stdout);
        print_wrapped(line, 4);
    }
}

void cause_detail_print(const json_t *view, const json_t *summary, const char *folder) {
    const char *id = json_text(view, "id");
    g_autofree char *verdict = verdict_in_words(view);
    printf("%s%s %s%s\n%s%s%s, cause %s, rank %s\n\n", style(STYLE_BOLD),
           json_text(view, "decoder"), json_text(view, "title"), style(STYLE_PLAIN),
           style(verdict_style(verdict_of(view))), verdict, style(STYLE_PLAIN), id,
           grouped(json_count(view, "rank")).text);
    print_fields(view, summary);
    g_autofree char *answers = evidence_answers(view, summary);
    g_autofree char *trigger = evidence_trigger(view);
    g_autofree char *samples = evidence_samples(view);
    print_block("Answers", answers);
    g_autofree char *claims = evidence_claims(view);
    print_block("Details", claims);
    print_reasons(view);
    print_block("Bits (a flip of any but an x ends this fault)", trigger);
    print_block("More findings", samples);
    print_block("Reproduce", json_text(view, "command"));
    puts("\nNext:");
    print_command("export", folder, "--format markdown --cause %s", id);
    print_command("export", folder, "--format findings --cause %s", id);
}
