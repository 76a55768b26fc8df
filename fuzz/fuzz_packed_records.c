/* The lines in which a run stores its records. */
#include "target.h"

#include "store/pack.h"

enum { DECODERS = 2 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *lines = g_strndup((const char *)data, size);
    g_autoptr(GString) written = g_string_new(NULL);
    Record record;
    for (char *rest = lines; *rest && pack_next(&rest, DECODERS, &record);) {
        pack_add(g_string_truncate(written, 0), &record, true);
        Record again;
        g_assert(pack_next(&(char *){written->str}, DECODERS, &again));
        g_assert(input_equal(&record.input, &again.input) && record.count == again.count);
    }
    return 0;
}
