#include "cli/options.h"
#include "report/cause_detail.h"
#include "report/cause_list.h"
#include "report/cause_lookup.h"
#include "report/overview.h"

static int show(int argc, char **argv) {
    char **operands = options_parse(&show_command, (const Option *[]){NULL}, argc, argv, 1, 2);
    g_autoptr(Store) store = store_open(operands[0]);
    if (operands[1]) {
        g_autoptr(json_t) cause = cause_lookup(store, operands[1]);
        cause_view_complete(store, cause);
        cause_detail_print(cause, store_summary(store), operands[0]);
    } else {
        overview_print(store_summary(store));
        cause_list_print(store, operands[0]);
    }
    return 0;
}

const Command show_command = {
    .name = "show",
    .usage = "DIR [CAUSE]",
    .about =
        "List a run's ranked causes, or give one in full. The start of a cause's id is enough.",
    .examples = "  teasel show my-run\n"
                "  teasel show my-run 9f2c\n",
    .run = show,
};
