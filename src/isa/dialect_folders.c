#include "isa/dialect_folders.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"

/* These files of the first release only named causes. */
static const char *const retired[] = {"for-causes.ini", "phrases.ini", "prefix-names.ini",
                                      "bit-names.ini", NULL};

bool dialect_file_is_retired(const char *name) {
    return g_strv_contains(retired, name);
}

static void warn_of_retired_files(const char *folder) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (const char *const *name = retired; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_string_append_printf(found, "%s%s", found->len ? ", " : "", *name);
    }
    if (found->len)
        warning("ignoring %s in %s: causes are no longer named by dialect rules. Verdicts do not "
                "depend on such a file, and you may delete it.",
                found->str, folder);
}

GPtrArray *dialect_folders(const Isa *isa, GError **error) {
    const IniEntry *entry = ini_entry(ini_section(isa->file, "isa", ""), "dialect");
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = split_words(entry ? entry->value : NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *beside = g_build_filename(isa->folder, *name, NULL);
        g_autofree char *shipped = data_path("dialects", *name, NULL);
        bool is_shipped = g_file_test(shipped, G_FILE_TEST_IS_DIR);
        /* A run's folder may have the name of a shipped dialect by chance. */
        g_autoptr(GPtrArray) files = folder_names(beside, ".ini");
        bool is_beside = g_file_test(beside, G_FILE_TEST_IS_DIR) && (files->len || !is_shipped);
        if (!is_beside && !is_shipped) {
            ini_fail(error, entry, "there is no dialect folder %s or %s", beside, shipped);
            return NULL;
        }
        if (is_beside)
            warn_of_retired_files(beside);
        g_ptr_array_add(folders, g_strdup(is_beside ? beside : shipped));
    }
    return g_steal_pointer(&folders);
}
