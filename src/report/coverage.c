#include "report/coverage.h"

#include "base/paths.h"
#include "report/export.h"
#include "report/terminal.h"
#include "report/title.h"
#include "store/verdicts.h"

#include <string.h>
#include <unistd.h>

static json_t *mnemonics_of_all(const json_t *gaps) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(gaps); i++) {
        const json_t *own = json_object_get(json_array_get(gaps, i), "mnemonics");
        for (size_t j = 0; j < json_array_size(own); j++)
            if (json_is_string(json_array_get(own, j)))
                g_ptr_array_add(names, (char *)json_string_value(json_array_get(own, j)));
    }
    g_ptr_array_sort(names, compare_versioned_names);
    json_t *all = json_array();
    for (size_t i = 0; i < names->len; i++)
        if (!i || !g_str_equal(names->pdata[i], names->pdata[i - 1]))
            json_array_append_new(all, json_string(names->pdata[i]));
    return all;
}

static size_t count_mnemonics(const json_t *row_or_gap) {
    return json_array_size(json_object_get(row_or_gap, "mnemonics"));
}

static int compare_rows(const void *a, const void *b) {
    const json_t *left = *(const json_t *const *)a;
    const json_t *right = *(const json_t *const *)b;
    if (count_mnemonics(left) != count_mnemonics(right))
        return count_mnemonics(left) > count_mnemonics(right) ? -1 : 1;
    return strcmp(json_text(left, "extension"), json_text(right, "extension"));
}

static json_t *gaps_by_extension(const json_t *causes) {
    json_t *gaps = json_object();
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        g_autofree char *name = title_extension(json_text(cause, "title"));
        if (!name || verdict_of(cause) != VERDICT_UNSUPPORTED)
            continue;
        json_t *gap = json_pack("{ss? ss}", "extension", *name ? name : NULL, "cause",
                                json_text(cause, "id"));
        json_object_update_new(gap, json_pick(cause, "decoder count witness mnemonics"));
        if (!json_object_get(gaps, name))
            json_object_set_new(gaps, name, json_array());
        json_array_append_new(json_object_get(gaps, name), gap);
    }
    return gaps;
}

json_t *coverage_rows(const json_t *causes) {
    g_autoptr(json_t) by_extension = gaps_by_extension(causes);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    const char *name = NULL;
    json_t *gaps = NULL;
    json_object_foreach(by_extension, name, gaps) {
        g_ptr_array_add(sorted, json_pack("{ss so sO}", "extension", *name ? name : "(unnamed)",
                                          "mnemonics", mnemonics_of_all(gaps), "decoders", gaps));
    }
    g_ptr_array_sort(sorted, compare_rows);
    json_t *rows = json_array();
    for (size_t i = 0; i < sorted->len; i++)
        json_array_append_new(rows, sorted->pdata[i]);
    return rows;
}

static int column_width(const char *decoder) {
    enum { NARROWEST = 5 };
    return (int)MAX(strlen(decoder), NARROWEST) + 2;
}

/* On a terminal as many as fit the line, and elsewhere all. */
static void print_mnemonics(const json_t *mnemonics, int column) {
    int room = isatty(STDOUT_FILENO) ? terminal_width(STDOUT_FILENO) - column : INT_MAX;
    putchar(' ');
    for (size_t i = 0; i < json_array_size(mnemonics); i++) {
        const char *name = json_string_value(json_array_get(mnemonics, i));
        room -= (int)strlen(name) + 1;
        if (i && room < (int)sizeof "  ...") {
            fputs(" ...", stdout);
            break;
        }
        printf(" %s", name);
    }
    putchar('\n');
}

void coverage_print(const json_t *rows, const DecoderNames *decoders, size_t most) {
    size_t count = MIN(json_array_size(rows), most);
    size_t width = strlen("extension");
    for (size_t i = 0; i < count; i++)
        width = MAX(width, strlen(json_text(json_array_get(rows, i), "extension")));
    printf("%s  %-*s", style(STYLE_DIM), (int)width, "extension");
    FOR_EACH_DECODER (d, decoders->under_test) {
        printf("%*s", column_width(decoders->names[d]), decoders->names[d]);
    }
    printf("  mnemonics of which some form is missing%s\n", style(STYLE_PLAIN));
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(rows, i);
        int column = printf("  %-*s", (int)width, json_text(row, "extension"));
        FOR_EACH_DECODER (d, decoders->under_test) {
            const char *name = decoders->names[d];
            const json_t *gap = json_find(json_object_get(row, "decoders"), "decoder", name);
            column +=
                printf("%*s", column_width(name), gap ? grouped(count_mnemonics(gap)).text : "-");
        }
        print_mnemonics(json_object_get(row, "mnemonics"), column);
    }
}

void export_coverage(const Export *request, FILE *out) {
    g_autoptr(json_t) causes = export_chosen_causes(request);
    g_autoptr(json_t) rows = coverage_rows(causes);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *gaps = json_object_get(json_array_get(rows, i), "decoders");
        for (size_t j = 0; j < json_array_size(gaps); j++)
            json_print_line(json_array_get(gaps, j), out);
    }
}
