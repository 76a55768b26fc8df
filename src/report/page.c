#include "report/page.h"

#include "base/error.h"
#include "base/output_file.h"
#include "base/paths.h"
#include "report/page_data.h"

static char *read_part(const char *path) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        die("%s. Install Teasel again.", error->message);
    return text;
}

/* The path of the first module that `text` imports and that is not yet `met`, or NULL. */
static char *first_new_import(const GRegex *import, const char *path, const char *text,
                              GHashTable *met) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(import, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *imported = g_canonicalize_filename(name, folder);
        if (!g_hash_table_contains(met, imported))
            return g_steal_pointer(&imported);
    }
    return NULL;
}

/* Each module comes after those that it imports. They then share one scope, so the imports go. */
static char *joined_script(void) {
    g_autoptr(GRegex) import =
        g_regex_new("^import \\{[^}]*\\} from \"(.+)\";\n", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *entry = data_path("report", "page.js", NULL);
    GString *script = g_string_new(NULL);
    GQueue waiting = G_QUEUE_INIT;
    g_queue_push_tail(&waiting, entry);
    while (waiting.length) {
        g_autofree char *text = read_part(waiting.tail->data);
        char *imported = first_new_import(import, waiting.tail->data, text, met);
        if (imported) {
            g_hash_table_add(met, imported);
            g_queue_push_tail(&waiting, imported);
            continue;
        }
        g_autofree char *code = g_regex_replace_literal(import, text, -1, 0, "", 0, NULL);
        g_string_append_printf(script, "%s\n", code);
        g_queue_pop_tail(&waiting);
    }
    return g_string_free(script, FALSE);
}

static GString *page_without_data(void) {
    g_autofree char *frame_path = data_path("report", "page.html", NULL);
    g_autofree char *style_path = data_path("report", "page.css", NULL);
    g_autofree char *frame = read_part(frame_path);
    g_autofree char *style = read_part(style_path);
    g_autofree char *script = joined_script();
    GString *page = g_string_new(frame);
    g_string_replace(page, "/*page.css*/", style, 1);
    g_string_replace(page, "/*page.js*/", script, 1);
    return page;
}

char *page_write(Store *store, const char *folder, const json_t *standings) {
    g_autoptr(GString) page = page_without_data();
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
