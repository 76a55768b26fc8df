#include "isa/names.h"

#include "base/words.h"
#include "isa/encoding_file.h"

#include <string.h>

enum { LONGEST_RANGE = 4096 };

GPtrArray *names_expand(const IniEntry *entry, const char *list, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = split_at(list, " \t,");
    for (char **word = words; *word; word++) {
        const char *brace = strchr(*word, '{');
        if (!brace) {
            g_ptr_array_add(names, g_strdup(*word));
            continue;
        }
        unsigned long first = 0;
        unsigned long last = 0;
        const char *rest = parse_range(brace + 1, &first, &last);
        if (!rest || *rest != '}' || last > LONGEST_RANGE) {
            ini_fail(error, entry, "'%s' has a bad range. Write one like r{0-31}.", *word);
            return NULL;
        }
        for (unsigned long number = first; number <= last; number++)
            g_ptr_array_add(
                names, g_strdup_printf("%.*s%lu%s", (int)(brace - *word), *word, number, rest + 1));
    }
    return g_steal_pointer(&names);
}
