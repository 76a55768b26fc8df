#include "report/export.h"

#include "base/error.h"
#include "base/output_file.h"
#include "base/text_file.h"
#include "report/cause_groups.h"

#include <errno.h>

json_t *export_chosen_causes(const Export *request) {
    return request->cause ? json_pack("[O]", request->cause) : causes_load(request->store);
}

void export_replace(const char *path, GBytes *bytes) {
    if (file_starts_with(path, "SQLite format 3"))
        die("%s holds a run, which is never overwritten. Choose another --out.", path);
    g_autoptr(GError) error = NULL;
    if (!output_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error))
        die("%s. Mend that, or choose another --out.", error->message);
}

ExportFile *export_open(const char *path) {
    ExportFile *file = g_new0(ExportFile, 1);
    file->path = g_strdup(path);
    file->stream = open_memstream(&file->data, &file->size);
    if (!file->stream)
        die("cannot write %s: %s", path, g_strerror(errno));
    return file;
}

void export_close(ExportFile *file) {
    bool failed = ferror(file->stream);
    if (fclose(file->stream) != 0 || failed || !file->data)
        die("%s does not fit in memory. Leave out --out, and redirect the output.", file->path);
    g_autoptr(GBytes) bytes = g_bytes_new_take(file->data, file->size);
    export_replace(file->path, bytes);
    g_free(file->path);
    g_free(file);
}

void export_make_folder(const char *path) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        die("cannot make the folder %s: %s. Choose another --out.", path, g_strerror(errno));
}
