#include "target.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *folder;

static void remove_folder(void) {
    g_autoptr(GPtrArray) names = folder_names(folder, "");
    for (size_t i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        unlink(path);
    }
    rmdir(folder);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    paths_init(**argv);
    g_autoptr(GError) error = NULL;
    folder = g_dir_make_tmp("teasel-fuzz-XXXXXX", &error);
    die_on(error);
    atexit(remove_folder);
    target_prepare();
    return 0;
}

__attribute__((weak)) void target_prepare(void) {
}

Isa *target_isa(const char *name, const char *syntax) {
    g_autoptr(GError) error = NULL;
    Isa *isa = isa_load(name, syntax, &error);
    die_on(error);
    return isa;
}

char *target_file(const char *name, const void *data, size_t size) {
    char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    unlink(path); /* some file systems flush a file that is overwritten */
    g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, &error);
    die_on(error);
    return path;
}

bool target_reaches_out(const uint8_t *data, size_t size) {
    static Pattern *outward;
    if (!outward)
        outward = pattern_new("(include|overlay)\\s*[=:]\\s*(/|.*\\.\\.)", NULL);
    g_autofree char *raw = g_strndup((const char *)data, size);
    g_autofree char *text = text_with_plain_white_space(raw);
    /* In UTF-16, which has zero bytes, the pattern would not see a path. */
    return strlen(raw) < size || pattern_matches(outward, text);
}

void target_check_outcome(bool succeeded, const GError *error) {
    g_assert(succeeded ? !error : error && *error->message);
}
