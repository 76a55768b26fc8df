#include "builds/registry.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "builds/compile.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file `stamp` holds a digest, and then the paths that it covers, one a line. Teasel's own
 * sources count by their contents, so that two copies of one release agree. */
static char *digest_of(const IniSection *adapter, char *const *inputs) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) sources = shipped_sources(adapter);
    for (size_t i = 0; i < sources->len; i++) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(sources->pdata[i], &text, NULL, NULL))
            g_checksum_update(sum, (const guchar *)text, -1);
    }
    for (; *inputs; inputs++) {
        struct stat file = {0};
        stat(*inputs, &file);
        /* Unlike the time of the last write, that of the last change cannot be set back. */
        const int64_t facts[] = {file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
        g_checksum_update(sum, (const guchar *)facts, sizeof facts);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool is_fresh(const char *name, const IniSection *adapter) {
    g_autofree char *worker = build_path(name, "worker");
    g_autofree char *path = build_path(name, "stamp");
    g_autofree char *stamp = NULL;
    g_file_get_contents(path, &stamp, NULL, NULL);
    g_auto(GStrv) lines = split_at(stamp, "\n");
    g_autofree char *digest = *lines ? digest_of(adapter, lines + 1) : NULL;
    return digest && g_str_equal(digest, *lines) && g_file_test(worker, G_FILE_TEST_IS_EXECUTABLE);
}

static bool write_stamp(const char *name, const IniSection *adapter, GPtrArray *inputs,
                        GError **error) {
    g_ptr_array_add(inputs, NULL);
    g_autofree char *digest = digest_of(adapter, (char **)inputs->pdata);
    g_autofree char *paths = g_strjoinv("\n", (char **)inputs->pdata);
    g_autofree char *stamp = g_strconcat(digest, "\n", paths, "\n", NULL);
    g_autofree char *path = build_path(name, "stamp");
    return g_file_set_contents(path, stamp, -1, error);
}

static int remove_one(const char *path, const struct stat *file, int kind, struct FTW *walk) {
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

static bool remove_tree(const char *folder) {
    return nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS) == 0;
}

static bool fail_to_write(const char *path, GError **error) {
    return fail(error, "cannot write %s: %s. Set XDG_DATA_HOME to a folder of your own.", path,
                g_strerror(errno));
}

/* The stamp goes first and returns last, so that an interrupted change reads as stale. */
static bool build(const Recipe *recipe, const IniSection *adapter, WorkerTrial trial, void *context,
                  GError **error) {
    g_autofree char *workshop = build_path(recipe->name, "new");
    g_autofree char *fresh = g_build_filename(workshop, "worker", NULL);
    g_autofree char *worker = build_path(recipe->name, "worker");
    g_autofree char *stamp = build_path(recipe->name, "stamp");
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    remove_tree(workshop);
    if (mkdir(workshop, 0777) != 0)
        return fail_to_write(workshop, error);
    bool is_done = compile_worker(recipe, adapter, workshop, inputs, error) &&
                   (!trial || trial(fresh, context, error));
    if (is_done) {
        unlink(stamp);
        is_done = (!trial || recipe_save(recipe, error)) &&
                  (rename(fresh, worker) == 0 || fail_to_write(worker, error)) &&
                  write_stamp(recipe->name, adapter, inputs, error);
    }
    remove_tree(workshop);
    return is_done;
}

/* Several commands may find one worker stale at once. Closing the result unlocks. */
static int lock_folder(const char *folder) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(fd, LOCK_EX);
    return fd;
}

bool registry_add(const Recipe *recipe, const IniSection *adapter, WorkerTrial trial, void *context,
                  GError **error) {
    g_autofree char *folder = build_path(recipe->name, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail_to_write(folder, error);
    int lock = lock_folder(folder);
    bool is_added = build(recipe, adapter, trial, context, error);
    if (!is_added)
        rmdir(folder); /* it stays if it holds an earlier build */
    close(lock);
    return is_added;
}

bool registry_refresh(const Recipe *recipe, const IniSection *adapter, GError **error) {
    g_autofree char *folder = build_path(recipe->name, NULL);
    int lock = lock_folder(folder);
    bool is_ready = is_fresh(recipe->name, adapter);
    if (!is_ready) {
        note("rebuilding the worker of '%s', because its files have changed", recipe->name);
        is_ready = build(recipe, adapter, NULL, NULL, error);
    }
    close(lock);
    if (!is_ready)
        g_prefix_error(error,
                       "the worker of '%s' is stale, and must be added again: ", recipe->name);
    return is_ready;
}

bool registry_remove(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = recipe_names();
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return fail(error, "no build was added as '%s'. `teasel list` shows those that were.",
                    name);
    g_autofree char *folder = build_path(name, NULL);
    return remove_tree(folder) || fail(error, "cannot remove %s: %s", folder, g_strerror(errno));
}
