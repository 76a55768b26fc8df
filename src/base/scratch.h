/* A private file that a child process can open by name. It lives in memory and vanishes with
 * Teasel, unless /proc is missing: then it lies in the temporary folder. */
#pragma once

#include <glib.h>

typedef struct {
    int fd;
    char *path;
} Scratch;

Scratch scratch_open(void);
void scratch_close(Scratch *scratch);

/* Replaces the contents. */
void scratch_write(const Scratch *scratch, const char *data, size_t size);

/* Replaces `contents` with the first `limit` bytes of the file. */
void scratch_read(const Scratch *scratch, size_t limit, GString *contents);

/* For an exit that skips scratch_close(). */
void scratch_remove_all(void);
