/* A pattern on the first line, and a text that its prefilter must pass if it matches. */
#include "target.h"

#include "base/pattern.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *lines = g_strndup((const char *)data, size);
    char *text = lines;
    Pattern *pattern = pattern_new(strsep(&text, "\n"), NULL);
    if (pattern && text) {
        Sketch sketch;
        sketch_text(text, strlen(text), &sketch);
        g_assert(prefilter_passes(pattern_prefilter(pattern), &sketch) ||
                 !pattern_matches(pattern, text));
    }
    pattern_free(pattern);
    return 0;
}
