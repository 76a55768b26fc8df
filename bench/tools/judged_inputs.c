/* Usage: judged_inputs RUN_DIR
 * Prints a run's inputs whole, in the order in which they were judged. `export` sorts them. */
#include "base/error.h"
#include "store/store.h"

#include <stdio.h>

static void print_input(const Record *record, void *context) {
    (void)context;
    puts(input_text(&record->input).text);
}

int main(int argc, char **argv) {
    if (argc != 2)
        die("usage: judged_inputs RUN_DIR");
    g_autoptr(Store) store = store_open(argv[1]);
    store_visit_records(store, print_input, NULL);
    return 0;
}
