#include "report/cause_lookup.h"

#include "base/error.h"
#include "report/cause_groups.h"

#include <string.h>

enum { MOST_CHOICES = 10 };

json_t *cause_lookup(Store *store, const char *prefix) {
    if (!*prefix)
        die("the cause's id is empty. `teasel show DIR` lists the ids.");
    g_autoptr(json_t) causes = causes_load(store);
    g_autoptr(GString) choices = g_string_new(NULL);
    json_t *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        if (g_ascii_strncasecmp(json_text(cause, "id"), prefix, strlen(prefix)) != 0)
            continue;
        found = cause;
        if (count++ < MOST_CHOICES)
            g_string_append_printf(choices, "\n  %s  %s %s", json_text(cause, "id"),
                                   json_text(cause, "decoder"), json_text(cause, "title"));
    }
    if (!count)
        die("this run has no cause whose id starts with '%s'. `teasel show DIR` lists the ids.",
            prefix);
    if (count > 1)
        die("%zu causes start with '%s'. Give more of the id:%s%s", count, prefix, choices->str,
            count > MOST_CHOICES ? "\n  ..." : "");
    return json_incref(found);
}
