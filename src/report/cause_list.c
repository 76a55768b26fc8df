#include "report/cause_list.h"

#include "report/terminal.h"
#include "store/verdicts.h"

#include <string.h>
#include <unistd.h>

enum { TOP_CAUSES = 10 };

static json_t *causes_that_blame(const json_t *causes, bool wanted) {
    json_t *chosen = json_array();
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        if (cause_blames(cause) == wanted)
            json_array_append(chosen, cause);
    }
    return chosen;
}

static int widest(const json_t *causes, size_t count, const char *key) {
    size_t width = strlen(key);
    for (size_t i = 0; i < count; i++)
        width = MAX(width, strlen(json_text(json_array_get(causes, i), key)));
    return (int)width;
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
        /* One line a cause in a pipe, for grep. */
        if (isatty(STDOUT_FILENO))
            print_wrapped(json_text(cause, "title"), id_width + name_width + verdict_width + 18);
        else
            puts(json_text(cause, "title"));
    }
}

static void print_group(const json_t *causes, const char *predicate, size_t most) {
    size_t count = json_array_size(causes);
    printf("\n%sCauses that %s: %s%s", style(STYLE_BOLD), predicate,
           count ? grouped(count).text : "none", style(STYLE_PLAIN));
    if (count > most)
        fputs(", of which these rank highest", stdout);
    putchar('\n');
    if (count)
        print_table(causes, MIN(count, most));
}

static void print_next_commands(const json_t *blaming, const char *folder, bool with_list) {
    const char *id = json_text(json_array_get(blaming, 0), "id");
    if (with_list || *id)
        puts("Next:");
    if (with_list)
        print_command("show", folder, "%s", "");
    if (*id) {
        print_command("show", folder, "%s", id);
        print_command("export", folder, "--format markdown --cause %s", id);
    }
}

void cause_list_print(Store *store, const char *folder) {
    g_autoptr(json_t) causes = store_causes(store);
    g_autoptr(json_t) blaming = causes_that_blame(causes, true);
    g_autoptr(json_t) others = causes_that_blame(causes, false);
    print_group(blaming, "blame a decoder", SIZE_MAX);
    /* Hundreds of these would push the bugs off the screen. */
    size_t most = isatty(STDOUT_FILENO) ? TOP_CAUSES : SIZE_MAX;
    print_group(others, "blame nobody", most);
    if (json_array_size(others) > most)
        puts("  Add `| less` to the command to see them all.");
    putchar('\n');
    print_next_commands(blaming, folder, false);
}

void cause_list_print_top(Store *store, const char *folder, const char *page) {
    g_autoptr(json_t) causes = store_causes(store);
    g_autoptr(json_t) blaming = causes_that_blame(causes, true);
    print_group(blaming, "blame a decoder", TOP_CAUSES);
    printf("\nThe run is in %s. Open %s in a browser.\n", folder, page);
    print_next_commands(blaming, folder, true);
}
