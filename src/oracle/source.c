#include "oracle/source.h"

#include "text/plain.h"

#include <string.h>

static bool starts_like_instruction(const char *text) {
    if (!g_ascii_islower(text[0]) && text[0] != '{')
        return false;
    const char *after_word = text + strcspn(text, " :");
    return after_word[strspn(after_word, " ")] != ':';
}

/* A plain text has no capitals, but a dialect may give an assembler the ones that it insists on. */
static bool is_capital_of_no_label(const char *letter) {
    return g_ascii_isupper(*letter) && (g_ascii_isalnum(letter[-1]) || !g_ascii_isdigit(letter[1]));
}

bool source_is_safe(const char *text) {
    if (!starts_like_instruction(text))
        return false;
    int open_braces = 0;
    for (const char *next = text; *next; next++) {
        open_braces += (*next == '{') - (*next == '}');
        bool allowed = g_ascii_islower(*next) || g_ascii_isdigit(*next) ||
                       is_capital_of_no_label(next) || strchr(" ,.+-*/$%#()[]{}:!_^<>@", *next) ||
                       (*next == '=' && open_braces > 0);
        bool opens_comment = *next == '/' && (next[1] == '*' || next[1] == '/');
        /* As in `.text`, which as an operand would stand for the place of the batch's start. */
        bool is_directive =
            strchr(" ,+-*#$([", *next) && next[1] == '.' && g_ascii_isalpha(next[2]);
        if (!allowed || opens_comment || is_directive)
            return false;
    }
    return open_braces == 0;
}

void source_begin(GString *source, const Assembler *assembler) {
    g_string_printf(source, "%s\n", assembler->preamble ? assembler->preamble : "");
}

static void add_line(GString *source, char label, size_t index, const char *statement) {
    g_string_append_c(source, label);
    append_decimal(source, (int64_t)index, false);
    g_string_append(source, ": ");
    g_string_append(source, statement);
    g_string_append_c(source, '\n');
}

void source_add(GString *source, const Assembler *assembler, size_t index, const char *text,
                const char *context) {
    if (context)
        g_string_append_printf(source, "%s; %s; ",
                               assembler->before_context ? assembler->before_context : "", context);
    add_line(source, LABEL_START, index, text);
    add_line(source, LABEL_END, index, assembler->separator ? assembler->separator : "");
}

size_t source_text_at_line(size_t line, bool *on_separator) {
    *on_separator = line % 2 == 1;
    return line < 2 ? SIZE_MAX : line / 2 - 1;
}
