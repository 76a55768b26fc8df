#include "report/cause_detail.h"

void cause_detail_print(Store *store, const json_t *cause, const char *folder) {
    printf("%s, %s\n", folder, json_text(store_summary(store), "arch"));
    json_dumpf(cause, stdout, JSON_INDENT(2));
    putchar('\n');
}
