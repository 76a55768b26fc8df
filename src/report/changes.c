#include "report/changes.h"

#include "report/comparison.h"
#include "report/overview.h"
#include "report/terminal.h"
#include "store/verdicts.h"

enum { MOST_CAUSES = 30, CHANGES_A_CAUSE = 2, CHANGES_THAT_PASS = 3 };

static void print_answer(const char *label, const json_t *answer, bool with_length) {
    const char *text = json_text(answer, "text");
    printf("        %s  %s", label,
           *text ? text : missing_text(verdict_is_failure(verdict_of(answer))));
    if (with_length)
        printf("  (%u bytes)", (unsigned)json_count(answer, "length"));
    printf("  %s%s%s\n", style(verdict_style(verdict_of(answer))), json_text(answer, "verdict"),
           style(STYLE_PLAIN));
}

static void print_changes(const json_t *changes, size_t most) {
    for (size_t i = 0; i < MIN(json_array_size(changes), most); i++) {
        const json_t *change = json_array_get(changes, i);
        const json_t *old = json_object_get(change, "old");
        const json_t *new = json_object_get(change, "new");
        uint64_t lengths[] = {json_count(old, "length"), json_count(new, "length")};
        bool with_length = lengths[0] && lengths[1] && lengths[0] != lengths[1];
        Input input = json_input(change, "hex");
        g_autofree char *words = input_in_words(&input);
        printf("      %s\n", words);
        print_answer("was", old, with_length);
        print_answer("now", new, with_length);
        if (*json_text(change, "reason")) {
            fputs("             ", stdout);
            print_wrapped(json_text(change, "reason"), 13);
        }
    }
}

static void print_heading(const json_t *result, const char *key, const char *heading) {
    uint64_t count = json_count(json_object_get(result, "counts"), key);
    printf("%s%s: %s%s\n", style(STYLE_BOLD), heading, count ? grouped(count).text : "none",
           style(STYLE_PLAIN));
}

static void print_worse(const json_t *result) {
    const json_t *causes = json_object_get(result, "worse");
    print_heading(result, "worse", "Answers that are worse");
    for (size_t i = 0; i < MIN(json_array_size(causes), MOST_CAUSES); i++) {
        const json_t *cause = json_array_get(causes, i);
        /* With no id, since an older cause of the run may have it, and pass for this one. */
        printf("  %s  %s  %s (%s)\n", json_text(cause, "decoder"), json_text(cause, "verdict"),
               json_text(cause, "title"), grouped(json_count(cause, "count")).text);
        print_changes(json_object_get(cause, "changes"), CHANGES_A_CAUSE);
    }
    if (json_array_size(causes) > MOST_CAUSES)
        printf("  and %zu more causes, which --json lists\n",
               json_array_size(causes) - MOST_CAUSES);
}

void changes_print(const json_t *result) {
    static const char *const groups[][2] = {
        {"fixed", "Answers that are fixed"},
        {"respelt", "Answers that are only respelt"},
        {"added", "Answers of new instructions"},
        {"otherwise", "Answers that were not right, and now differ in another way"}};
    print_worse(result);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        const json_t *changes = json_object_get(result, groups[i][0]);
        if (!json_array_size(changes))
            continue;
        putchar('\n');
        print_heading(result, groups[i][0], groups[i][1]);
        print_changes(changes, CHANGES_THAT_PASS);
    }
    g_autofree char *health = health_in_words(result);
    printf("\n%sReplayed %s answers, of which %s changed", health,
           grouped(json_count(result, "replayed")).text,
           grouped(json_count(result, "changed")).text);
    if (json_count(result, "unjudged"))
        printf("; %s of those were not judged", grouped(json_count(result, "unjudged")).text);
    puts(".");
    pairs_print(json_object_get(result, "pairs"));
}
