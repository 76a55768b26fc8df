#include "text/site.h"

#include <string.h>

static const char aligned[] = "aligned-";

bool origin_parse(const char *text, Origin *origin) {
    enum { FARTHEST = 64 };
    *origin = (Origin){true, g_str_equal(text, "end"), 0, g_str_has_prefix(text, aligned)};
    guint64 offset = 0;
    bool is_valid = origin->is_end || g_str_equal(text, "start") ||
                    g_ascii_string_to_unsigned(text + (origin->is_aligned ? strlen(aligned) : 0),
                                               10, 1, FARTHEST, &offset, NULL);
    origin->offset = (unsigned)offset;
    return is_valid;
}

char *origin_text(const Origin *origin) {
    if (origin->offset)
        return g_strdup_printf("%s%u", origin->is_aligned ? aligned : "", origin->offset);
    return g_strdup(origin->is_end ? "end" : "start");
}

uint64_t origin_address(const Origin *origin, const Site *site) {
    uint64_t address = site->address + (origin->is_end ? site->length : origin->offset);
    return address - (origin->is_aligned ? address % origin->offset : 0);
}
