#include "oracle/diagnostics.h"

#include <stdlib.h>
#include <string.h>

/* "12: Error: text" from GNU as, or "12:5: error: text" from llvm-mc. */
static bool parse_after_path(const char *start, const char *end, Diagnostic *diagnostic) {
    static const struct {
        const char *word;
        bool is_error;
    } severities[] = {{"error: ", true}, {"fatal error: ", true}, {"warning: ", false}};
    if (!g_ascii_isdigit(*start))
        return false;
    diagnostic->line = strtoul(start, NULL, 10);
    const char *next = start + strspn(start, "0123456789: ");
    for (size_t i = 0; i < G_N_ELEMENTS(severities); i++) {
        size_t size = strlen(severities[i].word);
        if (g_ascii_strncasecmp(next, severities[i].word, size) == 0) {
            diagnostic->is_error = severities[i].is_error;
            diagnostic->message = (Span){next + size, (size_t)(end - next) - size};
            return true;
        }
    }
    return false;
}

bool diagnostic_next(const char **rest, const char *path, Diagnostic *diagnostic) {
    size_t path_size = strlen(path);
    /* A line without its end was cut short by the assembler's death. */
    for (const char *end = NULL; (end = strchr(*rest, '\n'));) {
        const char *line = *rest;
        *rest = end + 1;
        if (strncmp(line, path, path_size) == 0 && line[path_size] == ':' &&
            parse_after_path(line + path_size + 1, end, diagnostic))
            return true;
    }
    return false;
}
