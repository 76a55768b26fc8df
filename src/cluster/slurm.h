/* A split run as Slurm jobs: an array of shards, and a merge that waits for it. The folder holds
 * shards/I, logs/ and, in the end, the merged run. */
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct {
    const char *program; /* an absolute path, which the nodes must have too */
    const char *folder;
    size_t shards;
    char *const *run_options;        /* ends with NULL */
    const GPtrArray *sbatch_options; /* may be NULL */
} Submission;

/* Submits what the folder still lacks, and says so on standard output. */
void slurm_submit(const Submission *submission);
