#include "report/page_data.h"

#include "base/error.h"
#include "input/conventions.h"
#include "report/cause_groups.h"
#include "report/cause_view.h"
#include "report/coverage.h"
#include "report/markdown.h"
#include "report/overview.h"
#include "report/page_index.h"
#include "report/standing.h"
#include "store/verdicts.h"

#include <stdlib.h>
#include <string.h>

/* Bytes of causes: first with their evidence, then as bare lines. The page stays under 10 MB. */
enum { ROOM_FOR_EVIDENCE = 7500000, ROOM_FOR_CAUSES = 9500000, MOST_MOMENTS = 400 };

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
    json_t *entry = json_pick(
        view, "id decoder verdict class title count bytes input also standing mnemonics pattern");
    if (!in_full)
        return entry;
    json_object_update_new(
        entry,
        json_pick(view, "witness word examples spellings expected expected_from "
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

static json_t *verdicts_json(const json_t *summary) {
    json_t *verdicts = json_array();
    for (Verdict verdict = VERDICT_CORRECT + 1; verdict < VERDICT_COUNT; verdict++)
        if (summary_may_have(summary, verdict))
            json_array_append_new(verdicts, json_pack("{ss sb}", "name", verdict_name(verdict),
                                                      "blames", verdict_blames(verdict)));
    return verdicts;
}

static void count_under(json_t *counts, const char *key) {
    json_object_set_new(counts, key, json_integer((json_int_t)json_count(counts, key) + 1));
}

/* The page cannot count what it has no room for. */
static json_t *counts_json(const json_t *causes) {
    json_t *by_decoder = json_object();
    json_t *counts = json_pack("{so si si}", "by_decoder", by_decoder, "lenient", 0, "new", 0);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        const char *decoder = json_text(cause, "decoder");
        if (!json_object_get(by_decoder, decoder))
            json_object_set_new(by_decoder, decoder, json_object());
        count_under(json_object_get(by_decoder, decoder), json_text(cause, "verdict"));
        if (cause_is_lenient(cause))
            count_under(counts, "lenient");
        if (cause_blames(cause) && g_str_equal(json_text(cause, "standing"), "new"))
            count_under(counts, "new");
    }
    return counts;
}

static json_t *word_sizes_json(const json_t *summary) {
    g_autoptr(GError) error = NULL;
    g_autoptr(IniFile) conventions = conventions_load(&error);
    die_on(error);
    const json_t *decoder = json_array_get(json_object_get(summary, "decoders"), 0);
    json_t *sizes = json_array();
    for (unsigned size = MAX_BYTES; size > 1; size--)
        if (word_is_reversed(conventions, decoder, size))
            json_array_append_new(sizes, json_integer(size));
    return sizes;
}

char *page_data(Store *store, const json_t *standings) {
    json_t *summary = store_summary(store);
    g_autoptr(json_t) all = causes_load(store);
    g_autoptr(json_t) sorted = causes_by_standing(all, standings);
    g_autoptr(json_t) causes = causes_with_disputes_once(sorted);
    g_autofree char *health = health_in_words(summary);
    cause_views_complete(store, causes);
    causes_add_spellings(store, causes);
    g_autoptr(json_t) data =
        json_pack("{sO ss ss so so so so so so sI}", "summary", summary, "health", health, "ending",
                  ending_in_words(summary), "verdicts", verdicts_json(summary), "history",
                  history_json(store), "causes", cause_entries(causes, summary), "coverage",
                  coverage_rows(all), "counts", counts_json(sorted), "word_sizes",
                  word_sizes_json(summary), "total", (json_int_t)json_array_size(causes));
    return json_for_html(data);
}
