#include "settings.h"

#include "../../src/worker/serve.h"
#include "teasel/decoder.h"

#include <stdio.h>
#include <stdlib.h>

void open_adapter(char **words) {
    worker_take_settings(words);
    const char *problem = teasel_open();
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        exit(2);
    }
}
