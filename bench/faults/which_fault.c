/* Usage: which-fault KEY=VALUE...
 * Answers each line [AFTER+]HEX[@ADDRESS] with the name of the fault that it triggers, or with "-".
 */
#include "../tools/settings.h"
#include "faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    (void)argc;
    open_adapter(argv + 1);
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        char *rest = line;
        const char *context = strchr(line, '+') ? strsep(&rest, "+") : "";
        const char *hex = strsep(&rest, "@");
        uint8_t bytes[PADDED_BYTES] = {0};
        uint8_t after[PADDED_BYTES] = {0};
        TeaselRequest request = {TEASEL_REQUEST_VERSION,
                                 bytes,
                                 parse_hex(hex, bytes),
                                 rest ? strtoull(rest, NULL, 16) : 0,
                                 after,
                                 parse_hex(context, after)};
        PlantedAnswer answer = {0};
        if (request.size)
            faults_decode(&request, &answer);
        puts(answer.fault ? answer.fault : "-");
    }
    return 0;
}
