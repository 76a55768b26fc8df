#include "report/page.h"

#include "base/error.h"
#include "base/paths.h"

#include <stdlib.h>

static void insert_file(GString *page, const char *name) {
    g_autofree char *path = data_path("report", name, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        die("%s. Install Teasel again.", error->message);
    g_autofree char *mark = g_strdup_printf("/*%s*/", name);
    g_string_replace(page, mark, text, 1);
}

char *page_write(Store *store, const char *folder) {
    g_autoptr(GString) page = g_string_new("/*page.html*/");
    insert_file(page, "page.html");
    insert_file(page, "page.js");
    g_autoptr(json_t) causes = store_causes(store);
    char *json = json_dumps(causes, JSON_COMPACT);
    g_autoptr(GString) data = g_string_new(json);
    free(json);
    g_string_replace(data, "<", "\\u003c", 0);
    g_string_replace(page, "/*data*/", data->str, 1);
    char *path = g_build_filename(folder, "report.html", NULL);
    g_autoptr(GError) error = NULL;
    g_file_set_contents(path, page->str, (gssize)page->len, &error);
    die_on(error);
    return path;
}
