#include "report/cause_detail.h"

#include "base/words.h"
#include "report/evidence_lines.h"
#include "report/terminal.h"
#include "store/verdicts.h"

enum { LABEL_WIDTH = 10, MOST_MNEMONICS = 40 };

static void print_fact(const char *label, const char *text) {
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

static char *mnemonics_line(const json_t *dossier) {
    const json_t *mnemonics = json_object_get(dossier, "mnemonics");
    size_t count = json_array_size(mnemonics);
    g_autofree char *names = json_join(mnemonics, MOST_MNEMONICS, " ");
    return count > MOST_MNEMONICS
               ? g_strdup_printf("%s and %zu more", names, count - MOST_MNEMONICS)
               : g_steal_pointer(&names);
}

static void print_facts(const json_t *dossier, const json_t *summary) {
    g_autofree char *settings = evidence_settings(dossier, summary);
    g_autofree char *decoder = g_strdup_printf("%s (%s)", json_text(dossier, "release"), settings);
    const char *source = json_text(dossier, "expected_from");
    g_autofree char *expected =
        *source ? g_strdup_printf("%s   (as %s prints it)", json_text(dossier, "expected"), source)
                : g_strdup(expectation_in_words(dossier));
    g_autofree char *mnemonics = mnemonics_line(dossier);
    print_fact("decoder", decoder);
    print_fact("bytes", json_text(dossier, "bytes"));
    if (*json_text(dossier, "word"))
        print_fact("word", json_text(dossier, "word"));
    print_fact("seen", answer_shown(dossier_answer(dossier, json_text(dossier, "decoder"))));
    print_fact("expected", expected);
    print_fact("findings", grouped(json_count(dossier, "count")).text);
    if (*mnemonics)
        print_fact("affects", mnemonics);
}

static void print_reasons(const json_t *dossier) {
    const json_t *answers = json_object_get(dossier, "answers");
    print_heading("Evidence");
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

void cause_detail_print(const json_t *dossier, const json_t *summary, const char *folder) {
    const char *id = json_text(dossier, "id");
    printf("%s%s %s%s\n%s%s%s, cause %s, rank %s\n\n", style(STYLE_BOLD),
           json_text(dossier, "decoder"), json_text(dossier, "title"), style(STYLE_PLAIN),
           style(verdict_style(verdict_of(dossier))), json_text(dossier, "verdict"),
           style(STYLE_PLAIN), id, grouped(json_count(dossier, "rank")).text);
    print_facts(dossier, summary);
    g_autofree char *answers = evidence_answers(dossier, summary);
    g_autofree char *trigger = evidence_trigger(dossier);
    g_autofree char *samples = evidence_samples(dossier);
    print_block("Answers", answers);
    print_reasons(dossier);
    print_block("Bits (a flip of any but an x ends this fault)", trigger);
    print_block("More findings", samples);
    print_block("Reproduce", json_text(dossier, "command"));
    puts("\nNext:");
    print_command("export", folder, "--format markdown --cause %s", id);
    print_command("export", folder, "--format findings --cause %s", id);
}
