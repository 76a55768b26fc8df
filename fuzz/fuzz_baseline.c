/* A baseline. A cause that was read is written as a line that gives the same cause. */
#include "target.h"

#include "gate/baseline.h"

#include <string.h>

static Known *read_baseline(const void *data, size_t size) {
    g_autofree char *path = target_file("baseline", data, size);
    g_autoptr(GError) error = NULL;
    Known *known = baseline_read(path, &error);
    target_check_outcome(known, error);
    return known;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Known) known = read_baseline(data, size);
    if (!known || !known->causes->len)
        return 0;
    g_autofree char *line = baseline_line(known_cause_at(known, 0), "decoder");
    g_autoptr(Known) again = read_baseline(line, strlen(line));
    g_assert(again && again->causes->len == 1);
    const KnownCause *one = known_cause_at(known, 0);
    const KnownCause *other = known_cause_at(again, 0);
    g_assert_cmpstr(one->id, ==, other->id);
    g_assert_cmpmem(one->examples->data, one->examples->len * sizeof(Example),
                    other->examples->data, other->examples->len * sizeof(Example));
    return 0;
}
