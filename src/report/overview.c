#include "report/overview.h"

#include "report/terminal.h"
#include "store/verdicts.h"

#include <inttypes.h>
#include <string.h>

const char *ending_in_words(const json_t *summary) {
    const char *ending = json_text(summary, "ending");
    static const char *const phrases[][2] = {
        {"finished", "finished"},
        {"time", "stopped at its time limit"},
        {"max-inputs", "stopped at its limit of inputs"},
        {"broken", "stopped at a broken decoder"},
        {"interrupted", "was interrupted"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        if (g_str_equal(phrases[i][0], ending))
            return phrases[i][1];
    return "is still going, or was killed,";
}

char *health_in_words(const json_t *summary) {
    GString *words = g_string_new(NULL);
    const char *name = NULL;
    json_t *health = NULL;
    json_object_foreach(json_object_get(summary, "health"), name, health) {
        uint64_t crashes = json_count(health, "unrepeatable_crashes");
        if (json_is_true(json_object_get(health, "broken")))
            g_string_append_printf(
                words, "%s failed on a large share of inputs, and was then asked no more.\n", name);
        if (crashes)
            g_string_append_printf(words,
                                   "%s had %s crash%s that no input gives by itself, so none is "
                                   "blamed: %s\n",
                                   name, grouped(crashes).text, crashes == 1 ? "" : "es",
                                   json_text(health, "last_words"));
    }
    return g_string_free(words, FALSE);
}

static int column_width(const json_t *decoder) {
    enum { NARROWEST = 10 };
    return (int)MAX(MAX(strlen(json_text(decoder, "name")), strlen(json_text(decoder, "version"))),
                    NARROWEST) +
           2;
}

static void print_heading(const json_t *decoders, const char *key, Style heading_style) {
    printf("%s  %-15s", style(heading_style), "");
    for (size_t d = 0; d < json_array_size(decoders); d++) {
        const json_t *decoder = json_array_get(decoders, d);
        if (json_object_get(decoder, "verdicts"))
            printf("%*s", column_width(decoder), json_text(decoder, key));
    }
    printf("%s\n", style(STYLE_PLAIN));
}

static void print_verdict_row(const json_t *decoders, Verdict verdict) {
    const char *name = verdict_name(verdict);
    printf("  %s%-15s%s", style(verdict_style(verdict)), name, style(STYLE_PLAIN));
    for (size_t d = 0; d < json_array_size(decoders); d++) {
        const json_t *decoder = json_array_get(decoders, d);
        const json_t *verdicts = json_object_get(decoder, "verdicts");
        uint64_t count = json_count(verdicts, name);
        if (verdicts)
            printf("%*s", column_width(decoder), count ? grouped(count).text : "-");
    }
    putchar('\n');
}

void overview_print(const json_t *summary) {
    const char *strategy = json_text(summary, "strategy");
    printf("%sThe run on %s %s after %.1f s%s (%.1f CPU-seconds, --strategy %s, --seed %" PRIu64
           ").\n",
           style(STYLE_BOLD), json_text(summary, "arch"), ending_in_words(summary),
           json_number_value(json_object_get(summary, "seconds")), style(STYLE_PLAIN),
           json_number_value(json_object_get(summary, "cpu_seconds")), strategy,
           json_count(summary, "seed"));
    printf("It generated %s inputs and judged %s, in %s instruction formats.\n",
           grouped(json_count(summary, "generated")).text,
           grouped(json_count(summary, "inputs")).text,
           grouped(json_count(summary, "formats")).text);
    printf("Of %s findings, %s blame a decoder. The rest are unsupported or disputed.\n",
           grouped(json_count(summary, "findings")).text,
           grouped(json_count(summary, "blaming_findings")).text);
    /* These serve only to compare a run with the paper's. */
    if (g_str_equal(strategy, "paper"))
        printf("The paper's rules give %s differences, %s of them unique.\n",
               grouped(json_count(summary, "differences")).text,
               grouped(json_count(summary, "unique_differences")).text);
    putchar('\n');
    const json_t *decoders = json_object_get(summary, "decoders");
    print_heading(decoders, "name", STYLE_BOLD);
    print_heading(decoders, "version", STYLE_DIM);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (summary_may_have(summary, verdict))
            print_verdict_row(decoders, verdict);
    g_autofree char *remarks = health_in_words(summary);
    if (*remarks)
        printf("\n%s", remarks);
}
