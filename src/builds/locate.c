#include "builds/locate.h"

#include "base/error.h"
#include "base/words.h"

#include <glob.h>
#include <string.h>

static const char usual_header_folders[] = "include .";
static const char usual_library_folders[] = "lib lib64 lib/" TEASEL_MULTIARCH " .";

static void add_once(GPtrArray *paths, const char *path) {
    if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_strdup(path));
}

/* CMake and Autoconf both note where a build tree's sources lie. */
static void add_source_tree(GPtrArray *roots, const char *tree, const char *file,
                            const char *pattern) {
    g_autofree char *path = g_build_filename(tree, file, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 2)
        return;
    g_autofree char *sources = g_canonicalize_filename(parts[1], tree);
    add_once(roots, sources);
}

static GPtrArray *trees_of(const char *prefix) {
    GPtrArray *roots = g_ptr_array_new_with_free_func(g_free);
    add_once(roots, prefix);
    g_autofree char *build = g_build_filename(prefix, "build", NULL);
    if (g_file_test(build, G_FILE_TEST_IS_DIR))
        add_once(roots, build);
    add_source_tree(roots, prefix, "CMakeCache.txt", "^CMAKE_HOME_DIRECTORY:INTERNAL=(.+)$");
    add_source_tree(roots, prefix, "Makefile", "^srcdir = (.+)$");
    return roots;
}

static GPtrArray *folders_in(const GPtrArray *roots, const char *usual, const char *special) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *both = g_strjoin(" ", usual, special, NULL);
    g_auto(GStrv) names = split_words(both);
    for (size_t i = 0; i < roots->len; i++) {
        for (char **name = names; *name; name++) {
            g_autofree char *folder = g_canonicalize_filename(*name, roots->pdata[i]);
            add_once(folders, folder);
        }
    }
    return folders;
}

/* Returns the first folder with files that match, and adds those to `files` if it is given. */
static const char *search(const GPtrArray *folders, const char *pattern, GPtrArray *files) {
    g_autoptr(GRegex) special = g_regex_new("[][*?\\\\]", G_REGEX_RAW, 0, NULL);
    for (size_t i = 0; i < folders->len; i++) {
        g_autofree char *literal =
            g_regex_replace(special, folders->pdata[i], -1, 0, "\\\\\\0", 0, NULL);
        g_autofree char *path = g_build_filename(literal, pattern, NULL);
        glob_t matches;
        bool is_found = glob(path, 0, NULL, &matches) == 0;
        for (size_t m = 0; is_found && files && m < matches.gl_pathc; m++)
            add_once(files, matches.gl_pathv[m]);
        globfree(&matches);
        if (is_found)
            return folders->pdata[i];
    }
    return NULL;
}

static bool fail_to_find(const char *what, const GPtrArray *folders, const IniSection *adapter,
                         GError **error) {
    g_autoptr(GString) places = g_string_new(NULL);
    for (size_t i = 0; i < folders->len; i++)
        g_string_append_printf(places, "\n  %s/%s", (const char *)folders->pdata[i], what);
    return fail(error,
                "cannot find %s. Give --prefix the folder where %s is installed or was built. "
                "Teasel looked for:%s",
                what, ini_value(adapter, "title"), places->str);
}

/* `choices` reads a|b. Shared libraries come before archives. */
static bool find_library(const char *choices, const GPtrArray *folders, bool wants_archives,
                         Installation *found) {
    g_auto(GStrv) names = split_at(choices, "|");
    for (int is_archive = wants_archives; is_archive < 2; is_archive++) {
        for (char **name = names; *name; name++) {
            g_autofree char *file = g_strconcat("lib", *name, is_archive ? ".a" : ".so", NULL);
            const char *folder = search(folders, file, found->libraries);
            if (folder && !is_archive)
                add_once(found->library_folders, folder);
            if (folder)
                return true;
        }
    }
    return false;
}

static bool find_libraries(const Recipe *recipe, const IniSection *adapter,
                           const GPtrArray *folders, Installation *found, GError **error) {
    g_auto(GStrv) needed = split_words(ini_value(adapter, "libraries"));
    for (char **choices = needed; *choices; choices++) {
        bool is_optional = **choices == '?';
        if (find_library(*choices + is_optional, folders, recipe->wants_archives, found) ||
            is_optional)
            continue;
        g_autofree char *what = g_strdup_printf("lib%.*s%s", (int)strcspn(*choices, "|"), *choices,
                                                recipe->wants_archives ? ".a" : ".so or .a");
        return fail_to_find(what, folders, adapter, error);
    }
    return true;
}

static bool find_headers(const IniSection *adapter, const GPtrArray *folders, Installation *found,
                         GError **error) {
    g_auto(GStrv) needed = split_words(ini_value(adapter, "headers"));
    for (char **header = needed; *header; header++) {
        bool is_optional = **header == '?';
        const char *folder = search(folders, *header + is_optional, NULL);
        if (folder)
            add_once(found->header_folders, folder);
        else if (!is_optional)
            return fail_to_find(*header, folders, adapter, error);
    }
    return true;
}

static void add_existing(GPtrArray *kept, const GPtrArray *folders) {
    for (size_t i = 0; i < folders->len; i++)
        if (g_file_test(folders->pdata[i], G_FILE_TEST_IS_DIR))
            add_once(kept, folders->pdata[i]);
}

bool installation_locate(const Recipe *recipe, const IniSection *adapter, Installation *found,
                         GError **error) {
    *found = (Installation){g_ptr_array_new_with_free_func(g_free),
                            g_ptr_array_new_with_free_func(g_free),
                            g_ptr_array_new_with_free_func(g_free)};
    if (!recipe->prefix)
        return true;
    g_autoptr(GPtrArray) roots = trees_of(recipe->prefix);
    g_autoptr(GPtrArray) headers =
        folders_in(roots, usual_header_folders, ini_value(adapter, "header-folders"));
    g_autoptr(GPtrArray) libraries =
        folders_in(roots, usual_library_folders, ini_value(adapter, "library-folders"));
    if (adapter)
        return find_headers(adapter, headers, found, error) &&
               find_libraries(recipe, adapter, libraries, found, error);
    add_existing(found->header_folders, headers);
    add_existing(found->library_folders, libraries);
    return found->header_folders->len ||
           fail(error, "there is no folder %s. Check --prefix.", recipe->prefix);
}

void installation_clear(Installation *installation) {
    g_clear_pointer(&installation->header_folders, g_ptr_array_unref);
    g_clear_pointer(&installation->library_folders, g_ptr_array_unref);
    g_clear_pointer(&installation->libraries, g_ptr_array_unref);
}
