#include "builds/recipe.h"

#include "base/error.h"
#include "base/paths.h"

static const char group[] = "build";
static const char file_name[] = "recipe.ini";

static const struct {
    const char *key;
    size_t offset;
} texts[] = {
    {"adapter", offsetof(Recipe, adapter)},       {"source", offsetof(Recipe, source)},
    {"prefix", offsetof(Recipe, prefix)},         {"cc", offsetof(Recipe, compiler)},
    {"cflags", offsetof(Recipe, compiler_flags)}, {"ldflags", offsetof(Recipe, linker_flags)},
    {"directory", offsetof(Recipe, directory)},   {"family", offsetof(Recipe, family)},
    {"dialect", offsetof(Recipe, dialect)},       {"dialect-file", offsetof(Recipe, dialect_file)},
    {"syntax", offsetof(Recipe, syntax)},         {"version", offsetof(Recipe, version)},
    {"processors", offsetof(Recipe, processors)},
};

static char **text_of(const Recipe *recipe, size_t index) {
    return G_STRUCT_MEMBER_P(recipe, texts[index].offset);
}

void recipe_free(Recipe *recipe) {
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(*text_of(recipe, i));
    g_free(recipe->name);
    g_free(recipe);
}

char *build_path(const char *name, const char *file) {
    g_autofree char *home = g_canonicalize_filename(g_get_user_data_dir(), NULL);
    return g_build_filename(home, "teasel", "decoders", name, file, NULL);
}

GPtrArray *recipe_names(void) {
    g_autofree char *folder = build_path(NULL, NULL);
    GPtrArray *names = folder_names(folder, "");
    for (guint i = names->len; i-- > 0;) {
        g_autofree char *path = build_path(names->pdata[i], file_name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_remove_index(names, i);
    }
    return names;
}

Recipe *recipe_load(const char *name, GError **error) {
    g_autofree char *path = build_path(name, file_name);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    g_autoptr(Recipe) recipe = g_new0(Recipe, 1);
    recipe->name = g_strdup(name);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *text_of(recipe, i) = g_key_file_get_string(file, group, texts[i].key, NULL);
    recipe->wants_archives = g_key_file_get_boolean(file, group, "static", NULL);
    if ((recipe->adapter || recipe->source) && recipe->directory)
        return g_steal_pointer(&recipe);
    fail(error, "%s is damaged. Add the build again, or run `teasel remove %s`.", path, name);
    return NULL;
}

bool recipe_save(const Recipe *recipe, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*text_of(recipe, i))
            g_key_file_set_string(file, group, texts[i].key, *text_of(recipe, i));
    g_key_file_set_boolean(file, group, "static", recipe->wants_archives);
    g_autofree char *path = build_path(recipe->name, file_name);
    return g_key_file_save_to_file(file, path, error);
}
