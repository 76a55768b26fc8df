#include "explore/focus.h"

#include "explore/outline.h"
#include "text/fields.h"

#include <string.h>

Focus focus_new(const Dialect *stems) {
    return (Focus){g_ptr_array_new_with_free_func(g_free), .stems = stems};
}

void focus_clear(Focus *focus) {
    g_clear_pointer(&focus->names, g_ptr_array_unref);
    hash_set_clear(&focus->outlines);
}

char *focus_mnemonic(const Isa *isa, const char *text) {
    Span mnemonic = mnemonic_of(isa, text);
    return g_ascii_strdown(mnemonic.start, (gssize)mnemonic.size);
}

char *focus_stem(const Focus *focus, const char *mnemonic) {
    GString *stem = g_string_new(mnemonic);
    dialect_respell(focus->stems, stem, 0, 0);
    return g_string_free(stem, FALSE);
}

static bool fits(const char *name, const char *mnemonic, const char *stem) {
    if (!strpbrk(name, "*?"))
        return g_str_equal(name, mnemonic) || g_str_equal(name, stem);
    return g_pattern_match_simple(name, mnemonic);
}

bool focus_name_fits(const Focus *focus, const char *name, const char *mnemonic) {
    g_autofree char *stem = focus_stem(focus, mnemonic);
    return fits(name, mnemonic, stem);
}

bool focus_has(const Focus *focus, const Isa *isa, const char *text) {
    g_autofree char *mnemonic = focus_mnemonic(isa, text);
    g_autofree char *stem = focus_stem(focus, mnemonic);
    for (size_t i = 0; i < focus->names->len; i++)
        if (fits(focus->names->pdata[i], mnemonic, stem))
            return true;
    return focus->outlines.count && hash_set_has(&focus->outlines, outline_of(isa, text).whole);
}
