#pragma once

#include <glib.h>

/* Appends a record's `details`, which is a JSON object. A line's words need no escapes, and a run
 * writes millions, so no JSON library is used. */
void claims_append_json(const char *line, GString *json);
