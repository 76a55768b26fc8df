#include "report/export.h"

#include "base/error.h"
#include "base/text_file.h"
#include "report/cause_groups.h"

#include <errno.h>
#include <stdlib.h>

json_t *export_chosen_causes(const Export *request) {
    return request->cause ? json_pack("[O]", request->cause) : causes_load(request->store);
}

static void refuse_run(const char *path) {
    if (file_starts_with(path, "SQLite format 3"))
        die("%s holds a run, which is never overwritten. Choose another --out.", path);
}

void export_replace(const char *path, GBytes *bytes) {
    refuse_run(path);
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    /* A link or a device is written through, and not replaced. */
    g_autofree char *real = realpath(path, NULL);
    bool is_special =
        g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GError) error = NULL;
    if (is_special) {
        FILE *out = export_open(path, "we");
        fwrite(data, 1, size, out);
        export_close(out, path);
    } else if (!g_file_set_contents_full(real ? real : path, data, (gssize)size,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error)) {
        die("cannot write %s: %s.", path, error->message);
    }
}

FILE *export_open(const char *path, const char *mode) {
    refuse_run(path);
    FILE *file = fopen(path, mode);
    if (!file)
        die("cannot write %s: %s. Choose another --out.", path, g_strerror(errno));
    return file;
}

void export_close(FILE *file, const char *path) {
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        die("cannot write %s: %s", path, g_strerror(errno));
}

void export_make_folder(const char *path) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        die("cannot make the folder %s: %s. Choose another --out.", path, g_strerror(errno));
}
