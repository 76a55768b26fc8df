/* Usage: execute ARCH < INSTRUCTIONS
 * Finds the effects of each line of hex, with no hints, and prints whether it ran. */
#include "base/error.h"
#include "base/paths.h"
#include "execute/executor.h"
#include "execute/stub.h"
#include "oracle/find_assemblers.h"

#include <stdio.h>

int main(int argc, char **argv) {
    static const char *const outcomes[] = {
        [EXECUTION_NONE] = "unknown", [EXECUTION_RAN] = "ran", [EXECUTION_UNDEFINED] = "undefined"};
    if (argc != 2)
        die("usage: execute ARCH < INSTRUCTIONS");
    paths_init(argv[0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Isa) isa = isa_load(argv[1], NULL, &error);
    g_autoptr(Units) units = isa ? units_load(isa->file, &error) : NULL;
    g_autoptr(Platform) platform = units ? platform_load(isa, units, &error) : NULL;
    Assemblers assemblers = {0};
    if (platform && assemblers_find(&assemblers, isa, NULL, NULL, &error))
        stub_build(platform, &assemblers, &error);
    assemblers_clear(&assemblers);
    die_on(error);
    g_autoptr(Executor) executor = executor_new(platform);
    for (char line[2 * sizeof(Hex)]; fgets(line, sizeof line, stdin);) {
        Bytes instruction;
        Effects effects;
        bytes_parse(g_strchomp(line), &instruction, &error);
        die_on(error);
        executor_observe(executor, &instruction, &(Hints){0}, &effects);
        puts(outcomes[effects.execution]);
    }
    return 0;
}
