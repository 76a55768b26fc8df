/* Usage: which-fault KEY=VALUE...
 * Answers each line of hex with the name of the fault that it triggers, or with "-". */
#include "../tools/settings.h"
#include "faults.h"

#include <stdio.h>

int main(int argc, char **argv) {
    (void)argc;
    open_adapter(argv + 1);
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        uint8_t bytes[PADDED_BYTES] = {0};
        size_t size = parse_hex(line, bytes);
        PlantedAnswer answer = {0};
        if (size)
            faults_decode(bytes, size, &answer);
        puts(answer.fault ? answer.fault : "-");
    }
    return 0;
}
