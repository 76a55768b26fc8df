#include "base/output_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool fail_to_write(const char *path, GError **error) {
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

/* The descriptor of this process that the path names, or -1. */
static int descriptor_named(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *descriptors = realpath("/proc/self/fd", NULL);
    g_autofree char *name = g_path_get_basename(path);
    guint64 number = 0;
    bool is_one = descriptors && g_strcmp0(real_folder, descriptors) == 0 &&
                  g_ascii_string_to_unsigned(name, 10, 0, INT_MAX, &number, NULL);
    return is_one ? (int)number : -1;
}

/* Unlike realpath(), it takes a link to a file that is not there yet, and stops at a descriptor. */
static char *follow_links(const char *path) {
    char *target = g_strdup(path);
    for (int i = 0; i < MOST_LINKS && descriptor_named(target) < 0; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

/* It closes `fd`, which is negative if it could not be opened. */
static bool write_through(int fd, const void *data, size_t size) {
    FILE *out = fd < 0 ? NULL : fdopen(fd, "w");
    if (!out)
        return false;
    bool is_written = !size || fwrite(data, 1, size, out) == size;
    return fclose(out) == 0 && is_written;
}

/* A signal waits for the end, so that it leaves no temporary file. */
static bool set_contents(const char *path, const void *data, size_t size, int mode,
                         GError **error) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool is_set = g_file_set_contents_full(
        path, data, (gssize)size,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_set;
}

/* As far as this user may: only root can give a file away, and some file systems have no modes. */
static void restore_permissions(const char *path, const struct stat *old) {
    bool has_group = chown(path, geteuid() == 0 ? old->st_uid : (uid_t)-1, old->st_gid) == 0;
    /* Another group gets no more than a new file would give it. */
    if (has_group)
        chmod(path, old->st_mode & ACCESSPERMS);
}

bool output_file_write(const char *path, const void *data, size_t size, GError **error) {
    g_autofree char *target = follow_links(path);
    int descriptor = descriptor_named(target);
    if (descriptor >= 0)
        return write_through(dup(descriptor), data, size) || fail_to_write(path, error);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return fail_to_write(path, error);
    if (exists && !S_ISREG(old.st_mode))
        return write_through(open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), data, size) ||
               fail_to_write(path, error);
    if (!set_contents(target, data, size, exists ? (int)(old.st_mode & ACCESSPERMS) : 0666,
                      error)) {
        g_prefix_error(error, "cannot write %s: ", path);
        return false;
    }
    if (exists)
        restore_permissions(target, &old);
    return true;
}
