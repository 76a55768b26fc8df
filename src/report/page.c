#include "report/page.h"

#include "base/error.h"
#include "base/paths.h"
#include "report/page_data.h"

static char *read_part(const char *path) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        die("%s. Install Teasel again.", error->message);
    return text;
}

/* Appends a module after those that it imports. They then share one scope, so the imports go. */
static void append_module(GString *script, const char *path, GHashTable *appended) {
    if (!g_hash_table_add(appended, g_strdup(path)))
        return;
    g_autofree char *text = read_part(path);
    g_autofree char *folder = g_path_get_dirname(path);
    /* Code and imported names take turns. */
    g_auto(GStrv) pieces =
        g_regex_split_simple("^import \\{[^}]*\\} from \"(.+)\";\n", text, G_REGEX_MULTILINE, 0);
    g_autoptr(GString) code = g_string_new(NULL);
    for (size_t i = 0; pieces[i]; i++) {
        g_autofree char *imported = i % 2 ? g_canonicalize_filename(pieces[i], folder) : NULL;
        if (imported)
            append_module(script, imported, appended);
        else
            g_string_append(code, pieces[i]);
    }
    g_string_append_printf(script, "%s\n", code->str);
}

static GString *page_without_data(void) {
    g_autofree char *frame_path = data_path("report", "page.html", NULL);
    g_autofree char *style_path = data_path("report", "page.css", NULL);
    g_autofree char *script_path = data_path("report", "page.js", NULL);
    g_autofree char *frame = read_part(frame_path);
    g_autofree char *style = read_part(style_path);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GHashTable) appended = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    append_module(script, script_path, appended);
    GString *page = g_string_new(frame);
    g_string_replace(page, "/*page.css*/", style, 1);
    g_string_replace(page, "/*page.js*/", script->str, 1);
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
    if (!g_file_set_contents_full(path, page->str, (gssize)page->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error))
        die("cannot write %s: %s. Copy the run to a folder that you can write to.", path,
            error->message);
    return path;
}
