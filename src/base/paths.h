/* Teasel finds its data files and workers beside its own program, in a build tree or an
 * installation alike. */
#pragma once

#include <glib.h>

/* `program` is argv[0], which is needed only where /proc is missing. */
void paths_init(const char *program);

/* Joins the parts, which end with NULL, onto the folder of data files. */
char *data_path(const char *first, ...) G_GNUC_NULL_TERMINATED;

/* The path of a worker, or of their folder for NULL. */
char *worker_path(const char *name);

/* The names in a folder that end in `suffix`, without it, sorted with numbers by value. */
GPtrArray *folder_names(const char *folder, const char *suffix);

/* Orders `llvm-9` before `llvm-14`; for g_ptr_array_sort(). */
int compare_versioned_names(const void *a, const void *b);
