#include "store/locks.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <unistd.h>

/* SQLite locks only bytes far into the file, so this meets no other process's lock. */
static bool lacks_locks(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct flock first_byte = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_len = 1};
    bool lacks = fcntl(fd, F_SETLK, &first_byte) != 0 &&
                 (errno == ENOLCK || errno == ENOSYS || errno == EOPNOTSUPP);
    close(fd);
    return lacks;
}

const char *locks_vfs_for(const char *path) {
    if (!lacks_locks(path))
        return NULL;
    /* Who cannot make the folder cannot make a journal either, and so only reads. */
    g_autofree char *folder = g_path_get_dirname(path);
    return access(folder, W_OK) == 0 ? "unix-dotfile" : "unix-none";
}

char *locks_held_folder(const char *path) {
    g_autofree char *folder = g_strconcat(path, ".lock", NULL);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&folder) : NULL;
}
