#include "run/merge.h"

#include "base/error.h"
#include "cli/options.h"
#include "report/cause_list.h"
#include "report/overview.h"
#include "report/page.h"

static const char *given_out;

static const Option options[] = {
    {"out", "DIR", "the folder for the merged run", .text = &given_out},
    {0},
};

static int merge(int argc, char **argv) {
    char **folders =
        options_parse(&merge_command, (const Option *[]){options, NULL}, argc, argv, 1, argc);
    option_require(&merge_command, "out", given_out);
    g_auto(ShardSet) shards = shard_set_open(folders);
    size_t left_behind = merge_shards(&shards, given_out);
    g_autoptr(Store) store = store_open(given_out);
    g_autofree char *page = page_write(store, given_out, NULL);
    overview_print(store_summary(store));
    cause_list_print_top(store, given_out, page);
    if (left_behind && flush_output() == 0)
        note("the shards hold more causes that blame a decoder (%zu). Only repeats of a format "
             "show them, and one run would not have judged those. `teasel show` lists a shard's.",
             left_behind);
    return 0;
}

const Command merge_command = {
    .name = "merge",
    .usage = "--out DIR SHARD_DIR...",
    .about = "Join the shards of a run. The result has the findings and causes of the same run "
             "without --shard. A folder of shards stands for all of them.",
    .examples = "  teasel run --arch ARCH --strategy sweep --shard 0/2 --out part-0\n"
                "  teasel run --arch ARCH --strategy sweep --shard 1/2 --out part-1\n"
                "  teasel merge --out sweep part-0 part-1\n",
    .run = merge,
};
