#include "base/error.h"
#include "builds/registry.h"
#include "cli/options.h"

#include <stdio.h>

static int remove_build(int argc, char **argv) {
    char **operands = options_parse(&remove_command, (const Option *[]){NULL}, argc, argv, 1, 1);
    g_autoptr(GError) error = NULL;
    registry_remove(operands[0], &error);
    die_on(error);
    printf("Removed %s.\n", operands[0]);
    return 0;
}

const Command remove_command = {
    .name = "remove",
    .usage = "NAME",
    .about = "Forget a build that was added. The library itself stays.",
    .examples = "  teasel remove capstone6\n",
    .run = remove_build,
};
