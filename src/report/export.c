#include "report/export.h"

#include "base/error.h"
#include "base/text_file.h"
#include "report/cause_groups.h"

#include <errno.h>

json_t *export_chosen_causes(const Export *request) {
    return request->cause ? json_pack("[O]", request->cause) : causes_load(request->store);
}

FILE *export_open(const char *path, const char *mode) {
    if (file_starts_with(path, "SQLite format 3"))
        die("%s holds a run, which is never overwritten. Choose another --out.", path);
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
