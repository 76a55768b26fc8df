/* How a run's file is locked. Where its file system has no locks, as on some clusters, a folder
 * beside the file stands for one. */
#pragma once

/* The name of SQLite's way to lock this file; NULL for the usual one. */
const char *locks_vfs_for(const char *path);

/* The folder that stands for a lock on this file, if it is there now; else NULL. */
char *locks_held_folder(const char *path);
