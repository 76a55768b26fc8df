#include "base/error.h"
#include "cli/options.h"
#include "cluster/slurm.h"
#include "explore/shard.h"

#include <string.h>

static struct {
    const char *out;
    const char *shards;
    GPtrArray *sbatch;
} given;

static const Option options[] = {
    {"out", "DIR", "the folder for the shards, the logs and the merged run; every node must see it",
     .text = &given.out},
    {"shards", "N", "the number of tasks in the job array", .text = &given.shards},
    {"sbatch", "OPTION", "one more option for sbatch, such as --time=30; repeatable",
     .list = &given.sbatch},
    {0},
};

static void refuse_options_of_one_run(char **run_options) {
    static const char *const mends[][2] = {
        {"--out", "Give it before the --."},
        {"--shard", "Give --shards before the --."},
        {"--jobs", "Give --sbatch=--cpus-per-task=N before the --."},
        {"--baseline", "Compare the merged run with `teasel diff`."},
    };
    for (char **word = run_options; *word; word++) {
        g_autofree char *name = g_strndup(*word, strcspn(*word, "="));
        for (size_t i = 0; i < G_N_ELEMENTS(mends); i++)
            if (g_str_equal(name, mends[i][0]))
                die("a submitted shard takes no %s. %s", name, mends[i][1]);
    }
}

/* A mistake should show now, and not in each task's log after a wait in the queue. */
static void check_run_options(char **run_options, size_t shards) {
    refuse_options_of_one_run(run_options);
    g_autofree char *shard = g_strdup_printf("--shard=0/%zu", shards);
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, "run");
    g_ptr_array_add(argv, shard);
    for (char **word = run_options; *word; word++)
        g_ptr_array_add(argv, *word);
    g_ptr_array_add(argv, NULL);
    run_rehearse((int)argv->len - 1, (char **)argv->pdata);
}

static int submit(int argc, char **argv) {
    char **run_options =
        options_parse(&submit_command, (const Option *[]){options, NULL}, argc, argv, 1, argc);
    option_require(&submit_command, "out", given.out);
    option_require(&submit_command, "shards", given.shards);
    size_t shards = option_integer("--shards", given.shards, 1, MOST_SHARDS, 0);
    check_run_options(run_options, shards);
    g_autoptr(GError) error = NULL;
    g_autofree char *program = g_file_read_link("/proc/self/exe", &error);
    die_on(error);
    slurm_submit(&(Submission){program, given.out, shards, run_options, given.sbatch});
    return 0;
}

const Command submit_command = {
    .name = "submit",
    .usage = "--out DIR --shards N [--sbatch=OPTION...] -- RUN_OPTION...",
    .about = "Split a run over a Slurm cluster. It submits a job array of shards, and a merge that "
             "waits for it. The same command again resumes only the shards that failed.",
    .examples = "  teasel submit --out sweep --shards 256 -- --arch ARCH --strategy sweep\n"
                "  teasel submit --out sweep --shards 64 --sbatch=--time=60 "
                "--sbatch=--cpus-per-task=4 \\\n      -- --arch ARCH --strategy sweep\n",
    .run = submit,
};
