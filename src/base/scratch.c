#include "base/scratch.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static GMutex on_disk_lock;
static GSList *on_disk;

static Scratch open_on_disk(void) {
    Scratch scratch = {.path = g_build_filename(g_get_tmp_dir(), "teasel-XXXXXX", NULL)};
    scratch.fd = g_mkstemp_full(scratch.path, O_RDWR | O_CLOEXEC, 0600);
    if (scratch.fd < 0)
        die("cannot create a file in %s: %s. Set TMPDIR to a writable folder.", g_get_tmp_dir(),
            g_strerror(errno));
    before_dying(scratch_remove_all);
    g_mutex_lock(&on_disk_lock);
    on_disk = g_slist_prepend(on_disk, scratch.path);
    g_mutex_unlock(&on_disk_lock);
    return scratch;
}

Scratch scratch_open(void) {
    Scratch scratch = {.fd = memfd_create("teasel-scratch", MFD_CLOEXEC)};
    if (scratch.fd < 0 && errno == EMFILE)
        die("cannot make a scratch file: %s. Try fewer --jobs.", g_strerror(errno));
    if (scratch.fd < 0)
        return open_on_disk();
    /* /proc may belong to another PID namespace, so ask it what it calls this process. */
    g_autofree char *self = g_file_read_link("/proc/self", NULL);
    if (self) {
        scratch.path = g_strdup_printf("/proc/%s/fd/%d", self, scratch.fd);
        return scratch;
    }
    close(scratch.fd);
    return open_on_disk();
}

void scratch_close(Scratch *scratch) {
    if (!scratch->path)
        return;
    g_mutex_lock(&on_disk_lock);
    if (g_slist_find(on_disk, scratch->path)) {
        unlink(scratch->path);
        on_disk = g_slist_remove(on_disk, scratch->path);
    }
    g_mutex_unlock(&on_disk_lock);
    close(scratch->fd);
    g_clear_pointer(&scratch->path, g_free);
}

/* Both go by name, because a child may have replaced a file on disk with a new one. */
void scratch_write(const Scratch *scratch, const char *data, size_t size) {
    int fd = open(scratch->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, 0600);
    for (size_t done = 0; fd < 0 || done < size;) {
        ssize_t written = fd < 0 ? -1 : write(fd, data + done, size - done);
        if (written < 0)
            die("cannot write the scratch file %s: %s", scratch->path, g_strerror(errno));
        done += (size_t)written;
    }
    close(fd);
}

void scratch_read(const Scratch *scratch, size_t limit, GString *contents) {
    g_string_truncate(contents, 0);
    int fd = open(scratch->path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT)
        return;
    if (fd < 0)
        die("cannot read the scratch file %s: %s", scratch->path, g_strerror(errno));
    struct stat status;
    if (fstat(fd, &status) == 0) {
        g_string_set_size(contents, MIN((size_t)status.st_size, limit));
        ssize_t size = read(fd, contents->str, contents->len);
        g_string_truncate(contents, (size_t)MAX(size, 0));
    }
    close(fd);
}

void scratch_remove_all(void) {
    g_mutex_lock(&on_disk_lock);
    for (GSList *file = on_disk; file; file = file->next)
        unlink(file->data);
    g_mutex_unlock(&on_disk_lock);
}
