/* --mask. */
#include "target.h"

#include "explore/mask.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    Mask mask;
    bool parsed = mask_parse(text, MAX_BYTES, &mask, &error);
    target_check_outcome(parsed, error);
    if (parsed) {
        Bytes drawn = mask_draw(&mask, 1, size, MAX_BYTES);
        g_assert(mask_allows(&mask, &drawn));
    }
    return 0;
}
