/* What Python and C put before a value: `code =`, `const uint8_t code[] =` or `#define CODE`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t size;           /* of its text */
    unsigned element_size; /* 0 if it names no type */
} Declaration;

bool declaration_starts(const char *line);

/* A line that starts with none gives a zeroed one. Fails for a type of unknown size. */
bool declaration_parse(const char *line, Declaration *declaration, GError **error);
