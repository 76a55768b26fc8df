#include "cli/standing_option.h"
#include "report/page.h"

static int report(int argc, char **argv) {
    char **operands = options_parse(&report_command, (const Option *[]){standing_options, NULL},
                                    argc, argv, 1, 1);
    g_autoptr(Store) store = store_open(operands[0]);
    g_autoptr(json_t) standings = standings_from_options(store);
    g_autofree char *page = page_write(store, operands[0], standings);
    puts(page);
    return 0;
}

const Command report_command = {
    .name = "report",
    .usage = "DIR [--baseline FILE]",
    .about = "Write DIR/report.html, and print its path. The page is one file, and works offline.",
    .examples = "  teasel report my-run\n",
    .run = report,
};
