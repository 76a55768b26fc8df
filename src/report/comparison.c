#include "report/comparison.h"

#include "report/terminal.h"
#include "store/verdicts.h"

void pairs_print(const json_t *pairs) {
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        const char *old_version = json_text(pair, "old_version");
        printf("Compared %s%s%s with %s %s.\n", json_text(pair, "old"), *old_version ? " " : "",
               old_version, json_text(pair, "new"), json_text(pair, "new_version"));
    }
}

static void print_witness(const json_t *cause) {
    const char *seen = json_text(cause, "seen");
    const char *expected = json_text(cause, "expected");
    Input witness = json_input(cause, "witness");
    g_autofree char *words = input_in_words(&witness);
    printf("      %s", words);
    if (*seen)
        printf(" gives `%s`", seen);
    if (*expected)
        printf("%s should give `%s`", *seen ? ", and" : "", expected);
    putchar('\n');
}

static void print_cause(const json_t *cause, bool with_witness) {
    const char *verdict = json_text(cause, "verdict");
    printf("  %s  %s  %s%-15s%s  %s", json_text(cause, "id"), json_text(cause, "decoder"),
           style(with_witness ? verdict_style(verdict_of(cause)) : STYLE_PLAIN), verdict,
           style(STYLE_PLAIN), json_text(cause, "title"));
    if (json_count(cause, "line"))
        printf(" (line %zu)", (size_t)json_count(cause, "line"));
    putchar('\n');
    if (with_witness)
        print_witness(cause);
    if (*json_text(cause, "remark"))
        printf("      (%s)\n", json_text(cause, "remark"));
}

/* Only a cause that the earlier run lacks has a count, and needs its witness shown. */
static void print_group(const json_t *comparison, const char *key, const char *name, bool in_full) {
    const json_t *causes = json_object_get(comparison, key);
    size_t blaming = count_blaming(causes);
    printf("%s%s causes that blame a decoder: %s%s\n", style(STYLE_BOLD), name,
           blaming ? grouped(blaming).text : "none", style(STYLE_PLAIN));
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        if (cause_blames(cause) && (in_full || json_object_get(cause, "remark")))
            print_cause(cause, json_object_get(cause, "count"));
    }
    putchar('\n');
}

static size_t count_blameless(const json_t *comparison, const char *key) {
    const json_t *causes = json_object_get(comparison, key);
    return json_array_size(causes) - count_blaming(causes);
}

static void print_lost(const json_t *lost) {
    enum { MOST_SHOWN = 20 };
    if (!json_array_size(lost))
        return;
    printf("%sInstructions that no longer decode: %s%s\n", style(STYLE_BOLD),
           grouped(json_array_size(lost)).text, style(STYLE_PLAIN));
    for (size_t i = 0; i < MIN(json_array_size(lost), MOST_SHOWN); i++) {
        const json_t *entry = json_array_get(lost, i);
        Input witness = json_input(entry, "witness");
        g_autofree char *words = input_in_words(&witness);
        const char *remark = json_text(entry, "remark");
        printf("  %s  %s  %s%s%s\n", json_text(entry, "decoder"), json_text(entry, "mnemonic"),
               words, *remark ? ": " : "", remark);
    }
    if (json_array_size(lost) > MOST_SHOWN)
        printf("  and %s more\n", grouped(json_array_size(lost) - MOST_SHOWN).text);
    putchar('\n');
}

static void print_new_blameless(const json_t *causes) {
    enum { MOST_SHOWN = 10 };
    for (size_t i = 0, shown = 0; i < json_array_size(causes) && shown < MOST_SHOWN; i++) {
        if (!cause_blames(json_array_get(causes, i))) {
            print_cause(json_array_get(causes, i), true);
            shown++;
        }
    }
}

void comparison_print(const json_t *comparison, bool with_unchanged) {
    print_group(comparison, "new", "New", true);
    print_lost(json_object_get(comparison, "lost"));
    print_group(comparison, "fixed", "Fixed", true);
    print_group(comparison, "unchanged", "Unchanged", with_unchanged);
    printf("Causes that blame nobody: %zu gone, %zu unchanged, %zu new.\n",
           count_blameless(comparison, "fixed"), count_blameless(comparison, "unchanged"),
           count_blameless(comparison, "new"));
    print_new_blameless(json_object_get(comparison, "new"));
    pairs_print(json_object_get(comparison, "pairs"));
}
