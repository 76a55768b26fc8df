#include "report/cause_list.h"

#include "report/cause_groups.h"
#include "report/coverage.h"
#include "report/standing.h"
#include "report/terminal.h"
#include "store/verdicts.h"

#include <string.h>
#include <unistd.h>

enum { TOP_CAUSES = 10, TOP_LENIENT = 3 };

static int widest(const json_t *causes, size_t count, const char *key) {
    size_t width = strlen(key);
    for (size_t i = 0; i < count; i++)
        width = MAX(width, strlen(json_text(json_array_get(causes, i), key)));
    return (int)width;
}

static char *title_with_others(const json_t *cause) {
    const char *standing = json_text(cause, "standing");
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s%s%s%s", *standing ? "[" : "", standing, *standing ? "] " : "",
                    json_text(cause, "title"));
    const json_t *also = json_object_get(cause, "also");
    for (size_t i = 0; i < json_array_size(also); i++)
        g_string_append_printf(title, "%s %s %s", i ? "," : "; also",
                               json_text(json_array_get(also, i), "decoder"),
                               json_text(json_array_get(also, i), "id"));
    return g_string_free(title, FALSE);
}

static void print_table(const json_t *causes, size_t count) {
    int id_width = widest(causes, count, "id");
    int name_width = widest(causes, count, "decoder");
    int verdict_width = widest(causes, count, "verdict");
    printf("%s  %-*s  %-*s  %-*s %9s  title%s\n", style(STYLE_DIM), id_width, "id", name_width,
           "decoder", verdict_width, "verdict", "findings", style(STYLE_PLAIN));
    for (size_t i = 0; i < count; i++) {
        const json_t *cause = json_array_get(causes, i);
        const char *verdict = json_text(cause, "verdict");
        printf("  %s  %-*s  %s%-*s%s %9s  ", json_text(cause, "id"), name_width,
               json_text(cause, "decoder"), style(verdict_style(verdict_named(verdict))),
               verdict_width, verdict, style(STYLE_PLAIN),
               grouped(json_count(cause, "count")).text);
        g_autofree char *title = title_with_others(cause);
        /* One line a cause in a pipe, for grep. */
        if (isatty(STDOUT_FILENO))
            print_wrapped(title, id_width + name_width + verdict_width + 18);
        else
            puts(title);
    }
}

static void print_heading(const char *heading, size_t count, size_t most) {
    printf("\n%s%s: %s%s%s\n", style(STYLE_BOLD), heading, count ? grouped(count).text : "none",
           style(STYLE_PLAIN), count > most ? ", of which these rank highest" : "");
}

static void print_group(const char *heading, const json_t *causes, size_t most) {
    size_t count = json_array_size(causes);
    print_heading(heading, count, most);
    if (count)
        print_table(causes, MIN(count, most));
}

static void print_blaming(const json_t *causes, size_t most_bugs, size_t most_lenient) {
    g_autoptr(json_t) bugs = causes_of_group(causes, GROUP_BUGS);
    g_autoptr(json_t) lenient = causes_of_group(causes, GROUP_LENIENT);
    print_group(json_array_size(lenient) ? "Causes that blame a decoder for a bug"
                                         : "Causes that blame a decoder",
                bugs, most_bugs);
    if (json_array_size(lenient))
        print_group("Causes where it is only lenient, and shows an invalid form faithfully",
                    lenient, most_lenient);
}

static void print_next_commands(const json_t *causes, const char *folder, bool with_list) {
    const json_t *first = json_array_get(causes, 0);
    const char *id = cause_blames(first) ? json_text(first, "id") : "";
    if (with_list || *id)
        puts("Next:");
    if (with_list)
        print_command("show", folder, "%s", "");
    if (*id) {
        print_command("show", folder, "%s", id);
        print_command("export", folder, "--format markdown --cause %s", id);
    }
}

static bool list_allows(char **list, const char *word) {
    return !list || !*list || g_strv_contains((const char *const *)list, word);
}

/* Counts the intended ones that it leaves out. */
static json_t *causes_that_pass(Store *store, const CauseFilter *filter, size_t *hidden) {
    g_autoptr(json_t) all = causes_load(store);
    g_autoptr(json_t) sorted = causes_by_standing(all, filter->standings);
    json_t *passing = json_array();
    for (size_t i = 0; i < json_array_size(sorted); i++) {
        json_t *cause = json_array_get(sorted, i);
        if (!list_allows(filter->decoders, json_text(cause, "decoder")) ||
            !list_allows(filter->verdicts, json_text(cause, "verdict")))
            continue;
        if (filter->with_intended || !g_str_equal(json_text(cause, "standing"), "intended"))
            json_array_append(passing, cause);
        else
            ++*hidden;
    }
    return passing;
}

static void print_hidden_count(size_t hidden) {
    if (hidden)
        printf("\nCauses that the baseline calls intended: %s. `show --intended` lists them.\n",
               grouped(hidden).text);
}

void cause_list_print(Store *store, const char *folder, const CauseFilter *filter) {
    size_t hidden = 0;
    g_autoptr(json_t) causes = causes_that_pass(store, filter, &hidden);
    g_autoptr(json_t) blameless = causes_of_group(causes, GROUP_BLAMELESS);
    g_autoptr(json_t) others = causes_with_disputes_once(blameless);
    g_autoptr(json_t) gaps = coverage_rows(causes);
    print_blaming(causes, SIZE_MAX, SIZE_MAX);
    /* Hundreds of these would push the bugs off the screen. */
    size_t most = isatty(STDOUT_FILENO) ? TOP_CAUSES : SIZE_MAX;
    print_group("Causes that blame nobody", others, most);
    if (json_array_size(gaps)) {
        DecoderNames decoders = decoder_names_of_summary(store_summary(store));
        print_heading("Extensions that a decoder lacks, in whole or in part", json_array_size(gaps),
                      most);
        coverage_print(gaps, &decoders, most);
    }
    if (MAX(json_array_size(others), json_array_size(gaps)) > most)
        puts("  Add `| less` to the command to see them all.");
    print_hidden_count(hidden);
    putchar('\n');
    print_next_commands(causes, folder, false);
}

static void print_blameless_counts(const json_t *causes) {
    g_autoptr(json_t) listed = causes_with_disputes_once(causes);
    g_autoptr(json_t) gaps = coverage_rows(causes);
    size_t disputes = 0;
    for (size_t i = 0; i < json_array_size(listed); i++)
        disputes += verdict_of(json_array_get(listed, i)) == VERDICT_DISPUTED;
    if (disputes || json_array_size(gaps))
        printf("\nOpen disputes: %s. Extensions that a decoder lacks: %s.\n",
               grouped(disputes).text, grouped(json_array_size(gaps)).text);
}

void cause_list_print_top(Store *store, const char *folder, const char *page) {
    g_autoptr(json_t) standings = standings_of_run(store);
    size_t hidden = 0;
    g_autoptr(json_t) causes =
        causes_that_pass(store, &(CauseFilter){.standings = standings}, &hidden);
    print_blaming(causes, TOP_CAUSES, TOP_LENIENT);
    print_hidden_count(hidden);
    print_blameless_counts(causes);
    printf("\nThe run is in %s. Open %s in a browser.\n", folder, page);
    print_next_commands(causes, folder, true);
}
