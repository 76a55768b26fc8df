#include "input/lines.h"

#include "input/shape.h"

#include <string.h>

char *line_at(const char *at) {
    return g_strstrip(g_strndup(at, strcspn(at, "\n")));
}

const char *line_after(const char *at) {
    const char *end = strchrnul(at, '\n');
    return *end ? end + 1 : end;
}

/* As much of the line as tells its shape. */
static char *start_of(const char *line) {
    enum { ENOUGH = 256 };
    char *start = g_strndup(line, strnlen(line, ENOUGH));
    start[strcspn(start, "\n#/")] = '\0';
    return start;
}

/* A spreadsheet may part bytes with semicolons. So one right after hex starts a comment only before
 * a word, and one after a blank only if its line is no row of bytes. */
static bool semicolon_starts_comment(const char *start, const char *at) {
    static Shape word = {"^;\\s*(?!(?:" HEX "{2})+\\b)[A-Za-z]+\\b"};
    static Shape row = {"^\\s*(?:(?:0[xX])?" HEX "{2}\\s*(?:;\\s*|$)){3,}$"};
    const char *line_end = memrchr(start, '\n', (size_t)(at - start));
    const char *line = line_end ? line_end + 1 : start;
    bool is_after_blank = at == line || g_ascii_isspace(at[-1]);
    g_autofree char *text = start_of(is_after_blank ? line : at);
    return is_after_blank ? !shape_fits(&row, text, NULL) : shape_fits(&word, text, NULL);
}

/* A cell whose formula has failed is a lost byte, and no comment. */
static bool is_spreadsheet_error(const char *at) {
    static const char *const errors[] = {"#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!"};
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        if (strncmp(at, errors[i], strlen(errors[i])) == 0)
            return true;
    return false;
}

size_t comment_size(const char *start, const char *at) {
    if (at[0] == '/' && at[1] == '*') {
        const char *close = g_strstr_len(at + 2, (gssize)strcspn(at + 2, "\n"), "*/");
        return close ? (size_t)(close + 2 - at) : 0;
    }
    bool starts = (*at == '#' && !is_spreadsheet_error(at)) || (at[0] == '/' && at[1] == '/') ||
                  (*at == '@' && (at == start || g_ascii_isspace(at[-1]))) ||
                  (*at == ';' && semicolon_starts_comment(start, at));
    return starts ? strcspn(at, "\n") : 0;
}

char *line_without_comments(const char *line) {
    GString *kept = g_string_new(NULL);
    for (const char *at = line; *at;) {
        size_t comment = comment_size(line, at);
        g_string_append_c(kept, comment ? ' ' : *at);
        at += MAX(comment, 1);
    }
    return g_strstrip(g_string_free(kept, FALSE));
}

bool line_is_empty(const char *line) {
    static Shape empty_cells = {"^(?:[,;\\s]|\"\")*+$"};
    g_autofree char *rest = line_without_comments(line);
    return shape_fits(&empty_cells, rest, NULL);
}
