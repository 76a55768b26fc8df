#include "cluster/slurm.h"

#include "base/error.h"
#include "base/words.h"
#include "store/summary.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Submission *submission;
    const char *folder; /* absolute */
    const char *name;   /* of both jobs, by which a later submission finds them */
} Jobs;

/* Returns the command's standard output. `argv` lacks its NULL. */
static char *ask_slurm(GPtrArray *argv, const char *advice) {
    g_ptr_array_add(argv, NULL);
    const char *command = argv->pdata[0];
    char *output = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_sync(NULL, (char **)argv->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                      NULL, &status, &error))
        die("cannot start Slurm's %s. Submit from a cluster's login node, or use `teasel run "
            "--shard` and `teasel merge`.",
            command);
    if (status)
        die("%s failed; its message is above. %s", command, advice);
    return g_strstrip(output);
}

static void require_no_live_jobs(const Jobs *jobs) {
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(argv, g_strdup("squeue"));
    g_ptr_array_add(argv, g_strdup("--noheader"));
    g_ptr_array_add(argv, g_strdup("--all"));
    g_ptr_array_add(argv, g_strdup_printf("--user=%u", (unsigned)getuid()));
    g_ptr_array_add(argv, g_strconcat("--name=", jobs->name, NULL));
    g_autofree char *live = ask_slurm(argv, "Check that Slurm is up.");
    if (*live)
        die("the jobs for %s are still queued or running. Wait for them, or end them with `scancel "
            "--name %s`.",
            jobs->submission->folder, jobs->name);
}

static void append_word(GString *script, const char *word) {
    g_autofree char *quoted = shell_word(word);
    g_string_append_printf(script, " %s", quoted);
}

/* Shards that were made in two ways cannot be merged, so a folder keeps to its first options. */
static void require_same_plan(const Jobs *jobs) {
    g_autoptr(GString) plan = g_string_new(NULL);
    g_string_printf(plan, "--shards %zu --", jobs->submission->shards);
    for (char *const *word = jobs->submission->run_options; *word; word++)
        append_word(plan, *word);
    g_autofree char *path = g_build_filename(jobs->folder, "submitted.txt", NULL);
    g_autofree char *run = g_build_filename(jobs->folder, STORE_FILE_NAME, NULL);
    g_autofree char *shards = g_build_filename(jobs->folder, "shards", NULL);
    g_autofree char *logs = g_build_filename(jobs->folder, "logs", NULL);
    g_autofree char *earlier = NULL;
    bool has_runs = g_file_test(run, G_FILE_TEST_EXISTS) || g_file_test(shards, G_FILE_TEST_EXISTS);
    if (has_runs && !g_file_get_contents(path, &earlier, NULL, NULL))
        die("%s already holds a run. Choose another folder with --out.", jobs->submission->folder);
    if (has_runs && !g_str_equal(earlier, plan->str))
        die("%s was submitted with other options: %s\nRepeat those, or choose another --out.",
            jobs->submission->folder, earlier);
    if (g_mkdir_with_parents(logs, 0777) != 0 || !g_file_set_contents(path, plan->str, -1, NULL))
        die("cannot write in the folder %s: %s. Choose another with --out.",
            jobs->submission->folder, g_strerror(errno));
}

static bool holds_finished_run(const char *folder) {
    g_autoptr(json_t) summary = store_peek_summary(folder);
    return summary && summary_is_finished(summary);
}

/* As sbatch takes them: "0-3,7". */
static char *unfinished_shards(const Jobs *jobs, size_t *count) {
    GString *ranges = g_string_new(NULL);
    size_t shards = jobs->submission->shards;
    for (size_t i = 0, first = 0; i <= shards; i++) {
        g_autofree char *folder = g_strdup_printf("%s/shards/%zu", jobs->folder, i);
        if (i < shards && !holds_finished_run(folder))
            continue;
        if (first < i)
            g_string_append_printf(ranges, "%s%zu", ranges->len ? "," : "", first);
        if (first + 1 < i)
            g_string_append_printf(ranges, "-%zu", i - 1);
        *count += i - first;
        first = i + 1;
    }
    return g_string_free(ranges, FALSE);
}

/* Either job can be run twice, so Slurm may requeue it. */
static GString *script_start(const Jobs *jobs) {
    g_autofree char *folder = g_shell_quote(jobs->folder);
    g_autofree char *program = g_shell_quote(jobs->submission->program);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "set -e; out=%s; teasel=%s; ", folder, program);
    return script;
}

/* Returns the job's id. The user's options come first, so that they cannot undo these. */
static char *submit_job(const Jobs *jobs, const GString *script, const char *log, char *option) {
    const GPtrArray *extra = jobs->submission->sbatch_options;
    g_autoptr(GString) folder = g_string_new(jobs->folder);
    g_string_replace(folder, "%", "%%", 0);
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(argv, g_strdup("sbatch"));
    for (size_t i = 0; extra && i < extra->len; i++)
        g_ptr_array_add(argv, g_strdup(extra->pdata[i]));
    g_ptr_array_add(argv, g_strdup("--parsable"));
    g_ptr_array_add(argv, g_strconcat("--job-name=", jobs->name, NULL));
    g_ptr_array_add(argv, g_strdup_printf("--output=%s/logs/%s", folder->str, log));
    g_ptr_array_add(argv, g_strconcat("--wrap=", script->str, NULL));
    g_ptr_array_add(argv, option);
    char *id = ask_slurm(argv, "Mend the --sbatch options, or use fewer --shards than the "
                               "cluster's MaxArraySize, and submit again.");
    id[strspn(id, G_CSET_DIGITS)] = '\0';
    if (!*id)
        die("sbatch gave no job id. Leave out the --sbatch option that keeps it from submitting.");
    return id;
}

/* A list of scattered shards can be too long for a command line. Then the array has them all, and
 * the tasks of the finished ones end at once. */
static char *array_option(const Jobs *jobs, const char *ranges) {
    enum { LONGEST_RANGES = 1 << 15 };
    return strlen(ranges) <= LONGEST_RANGES
               ? g_strconcat("--array=", ranges, NULL)
               : g_strdup_printf("--array=0-%zu", jobs->submission->shards - 1);
}

static char *submit_shards(const Jobs *jobs, const char *ranges) {
    g_autoptr(GString) script = script_start(jobs);
    g_string_append_printf(script,
                           "i=$SLURM_ARRAY_TASK_ID; exec \"$teasel\" run --resume --out "
                           "\"$out/shards/$i\" --shard \"$i/%zu\" --jobs "
                           "\"${SLURM_CPUS_PER_TASK:-1}\"",
                           jobs->submission->shards);
    for (char *const *word = jobs->submission->run_options; *word; word++)
        append_word(script, *word);
    return submit_job(jobs, script, "shard-%a.log", array_option(jobs, ranges));
}

/* It runs even after a shard has failed, so that its log names that shard and no job stays queued.
 * It first deletes what a killed merge left. */
static char *submit_merge(const Jobs *jobs, const char *array) {
    g_autoptr(GString) script = script_start(jobs);
    g_string_append(script,
                    "rm -f \"$out/" STORE_FILE_NAME "\" \"$out/" STORE_FILE_NAME "-journal\"; "
                    "exec \"$teasel\" merge --out \"$out\" \"$out/shards\"");
    return submit_job(jobs, script, "merge.log",
                      array ? g_strconcat("--dependency=afterany:", array, NULL) : NULL);
}

void slurm_submit(const Submission *submission) {
    g_autofree char *folder = g_canonicalize_filename(submission->folder, NULL);
    if (strchr(folder, '\\'))
        die("Slurm cannot write logs under %s, which has a backslash. Choose another --out.",
            folder);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folder, -1);
    g_autofree char *name = g_strdup_printf("teasel-%.10s", hash);
    Jobs jobs = {submission, folder, name};
    require_no_live_jobs(&jobs);
    require_same_plan(&jobs);
    if (holds_finished_run(folder)) {
        printf("Nothing is left to do: %s holds the merged run.\n", submission->folder);
        return;
    }
    size_t count = 0;
    g_autofree char *ranges = unfinished_shards(&jobs, &count);
    g_autofree char *array = count ? submit_shards(&jobs, ranges) : NULL;
    if (array)
        printf("Job %s runs %zu of %zu shards: %s.\n", array, count, submission->shards, ranges);
    g_autofree char *merge = submit_merge(&jobs, array);
    printf("Job %s merges the shards into %s, and writes logs/merge.log there.\n"
           "`squeue --name %s` shows the jobs. If one fails, submit again.\n",
           merge, submission->folder, name);
}
