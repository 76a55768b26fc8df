#include "report/page.h"

#include "base/error.h"
#include "base/output_file.h"
#include "base/paths.h"
#include "report/cause_groups.h"
#include "report/coverage.h"
#include "report/markdown.h"
#include "report/overview.h"
#include "report/standing.h"
#include "store/verdicts.h"

#include <stdlib.h>
#include <string.h>

/* Bytes of causes: first with their evidence, then as bare lines. The page stays under 10 MB. */
enum { ROOM_FOR_EVIDENCE = 7500000, ROOM_FOR_CAUSES = 9500000, MOST_MOMENTS = 400 };

static char *read_part(const char *name) {
    g_autofree char *path = data_path("report", name, NULL);
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        die("%s. Install Teasel again.", error->message);
    return text;
}

/* With no `<` in it, no text can end the script element that holds it. */
static char *json_for_html(const json_t *value) {
    char *json = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(6));
    GString *safe = g_string_new(NULL);
    for (const char *next = json; *next; next++) {
        if (*next == '<')
            g_string_append(safe, "\\u003c");
        else
            g_string_append_c(safe, *next);
    }
    free(json);
    return g_string_free(safe, FALSE);
}

static json_t *cause_entry(const json_t *view, const json_t *summary, bool in_full) {
    json_t *entry =
        json_pick(view, "id rank decoder verdict class title count bytes input also standing");
    if (!in_full)
        return entry;
    json_object_update_new(
        entry,
        json_pick(view, "witness word mnemonics expected expected_from pattern "
                        "map answers samples release command expected_details claims faults"));
    g_autofree char *report = markdown_report(view, summary);
    g_autofree char *source = expected_source(view);
    json_object_update_new(entry,
                           json_pack("{ss ss}", "report", report, "expected_source", source));
    return entry;
}

static json_t *cause_entries(const json_t *cause_views, const json_t *summary) {
    json_t *entries = json_array();
    size_t used = 0;
    for (size_t i = 0; i < json_array_size(cause_views) && used < ROOM_FOR_CAUSES; i++) {
        json_t *entry =
            cause_entry(json_array_get(cause_views, i), summary, used < ROOM_FOR_EVIDENCE);
        g_autofree char *text = json_for_html(entry);
        used += strlen(text) + 1;
        json_array_append_new(entries, entry);
    }
    return entries;
}

static json_t *history_json(Store *store) {
    g_autoptr(GArray) history = store_history(store);
    json_t *moments = json_array();
    size_t stride = history->len / MOST_MOMENTS + 1;
    for (size_t i = (history->len - 1) % stride; i < history->len; i += stride) {
        const Moment *moment = &g_array_index(history, Moment, i);
        json_array_append_new(moments, json_pack("{sf sI sI}", "seconds", moment->seconds,
                                                 "formats", (json_int_t)moment->formats, "causes",
                                                 (json_int_t)moment->blaming_causes));
    }
    return moments;
}

static char *page_data(Store *store, const json_t *standings) {
    json_t *summary = store_summary(store);
    g_autoptr(json_t) all = causes_load(store);
    g_autoptr(json_t) sorted = causes_by_standing(all, standings);
    g_autoptr(json_t) causes = causes_with_disputes_once(sorted);
    g_autofree char *health = health_in_words(summary);
    cause_views_complete(store, causes);
    json_t *verdicts = json_array();
    for (Verdict verdict = VERDICT_CORRECT + 1; verdict < VERDICT_COUNT; verdict++)
        if (summary_may_have(summary, verdict))
            json_array_append_new(verdicts, json_pack("{ss sb}", "name", verdict_name(verdict),
                                                      "blames", verdict_blames(verdict)));
    g_autoptr(json_t) data =
        json_pack("{sO ss ss so so so so sI}", "summary", summary, "health", health, "ending",
                  ending_in_words(summary), "verdicts", verdicts, "history", history_json(store),
                  "causes", cause_entries(causes, summary), "coverage", coverage_rows(all), "total",
                  (json_int_t)json_array_size(causes));
    return json_for_html(data);
}

char *page_write(Store *store, const char *folder, const json_t *standings) {
    static const char *const parts[] = {"page.css", "page.js"};
    g_autofree char *frame = read_part("page.html");
    g_autoptr(GString) page = g_string_new(frame);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *mark = g_strdup_printf("/*%s*/", parts[i]);
        g_autofree char *text = read_part(parts[i]);
        g_string_replace(page, mark, text, 1);
    }
    /* Last, so that no decoder's text is taken for a mark. */
    g_autofree char *data = page_data(store, standings);
    g_string_replace(page, "/*data*/", data, 1);

    bool names_file = g_file_test(folder, G_FILE_TEST_IS_REGULAR);
    g_autofree char *home = names_file ? g_path_get_dirname(folder) : g_strdup(folder);
    char *path = g_build_filename(home, "report.html", NULL);
    g_autoptr(GError) error = NULL;
    if (!output_file_write(path, page->str, page->len, &error))
        die("%s. Copy the run to a folder that you can write to.", error->message);
    return path;
}
