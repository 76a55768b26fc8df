#include "base/paths.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static char *root;

void paths_init(const char *program) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    if (!self) {
        g_autofree char *found = g_find_program_in_path(program);
        self = realpath(found ? found : program, NULL);
    }
    root = g_path_get_dirname(self ? self : program);
    for (int level = 0; level < 2; level++) {
        g_autofree char *architectures = data_path("isa", NULL);
        if (g_file_test(architectures, G_FILE_TEST_IS_DIR))
            return;
        g_autofree char *below = root;
        root = g_path_get_dirname(below);
    }
    die("cannot find share/teasel/isa beside %s. Run the program where it was built or installed.",
        self ? self : program);
}

char *data_path(const char *first, ...) {
    va_list rest;
    va_start(rest, first);
    g_autofree char *relative = g_build_filename_valist(first, &rest);
    va_end(rest);
    return g_build_filename(root, "share", "teasel", relative, NULL);
}

char *worker_path(const char *name) {
    return g_build_filename(root, "libexec", "teasel", name, NULL);
}

int compare_versioned_names(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *folder_names(const char *folder, const char *suffix) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (listing && (name = g_dir_read_name(listing)))
        if (name[0] != '.' && g_str_has_suffix(name, suffix))
            g_ptr_array_add(names, g_strndup(name, strlen(name) - strlen(suffix)));
    g_ptr_array_sort(names, compare_versioned_names);
    return names;
}
