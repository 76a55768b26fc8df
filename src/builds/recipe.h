/* How to make the worker for a user's own build of a decoder. Each registered build has a folder
 * under XDG_DATA_HOME, with its recipe and its worker. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Any text but the name may be NULL, though not both `adapter` and `source`. Paths are absolute. */
typedef struct {
    char *name;
    char *adapter;
    char *source; /* the user's own adapter */
    char *prefix;
    char *compiler;
    char *compiler_flags; /* both as words of a shell */
    char *linker_flags;
    char *directory; /* where relative paths in the flags start */
    char *family;
    char *dialect;
    char *dialect_file;
    char *syntax;
    char *version;    /* in place of the adapter's word */
    char *processors; /* Sleigh's folder of compiled files */
    bool wants_archives;
} Recipe;

void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)

/* A file in a build's folder; with no `file`, the folder; with no `name` either, its parent. */
char *build_path(const char *name, const char *file);

GPtrArray *recipe_names(void);
Recipe *recipe_load(const char *name, GError **error);
bool recipe_save(const Recipe *recipe, GError **error);
