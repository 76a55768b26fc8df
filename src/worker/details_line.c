#include "details_line.h"

#include "teasel/details.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { NAME_LIMIT = 32, WORD_LIMIT = 2 * NAME_LIMIT };

static char line[DETAILS_LINE_LIMIT];
static size_t used;
static bool is_cut;

/* It always leaves room for one more word, which says that the line was cut. */
__attribute__((format(printf, 1, 2))) static void add_word(const char *format, ...) {
    if (used + 2UL * WORD_LIMIT > sizeof line) {
        is_cut = true;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    used += (size_t)vsnprintf(line + used, WORD_LIMIT, format, arguments);
    va_end(arguments);
}

typedef struct {
    char text[NAME_LIMIT];
} Name;

/* So that it is one word, and safe in JSON. */
static Name tidy_in_case(const char *name) {
    Name tidied = {""};
    name += *name == '%' || *name == '$';
    for (size_t i = 0; name[i] && i + 1 < sizeof tidied.text; i++) {
        int next = (unsigned char)name[i];
        tidied.text[i] = (char)(isalnum(next) || strchr("_.()-", next) ? next : '?');
    }
    return tidied;
}

static Name tidy(const char *name) {
    Name tidied = tidy_in_case(name);
    for (char *next = tidied.text; *next; next++)
        *next = (char)tolower(*next);
    return tidied;
}

const char *details_line_take(void) {
    if (is_cut)
        used += (size_t)snprintf(line + used, WORD_LIMIT, "cut ");
    line[used ? used - 1 : 0] = '\0';
    used = 0;
    is_cut = false;
    return line;
}

void teasel_provide(unsigned lists, unsigned promise) {
    add_word("p:%u:%u ", lists, promise);
}

void teasel_add_out_of_range(const char *what, int64_t value) {
    add_word("x:%s:%" PRId64 " ", tidy(what).text, value);
}

static bool check_access(unsigned access) {
    if (access > (TEASEL_READS | TEASEL_WRITES))
        teasel_add_out_of_range("access", access);
    return access && access <= (TEASEL_READS | TEASEL_WRITES);
}

void teasel_add_register(const char *name, unsigned access) {
    if (name && *name && check_access(access))
        add_word("r:%u:%s ", access, tidy(name).text);
}

void teasel_add_memory(unsigned access, size_t size) {
    if (check_access(access))
        add_word("m:%u:%zu ", access, size);
}

void teasel_add_flow(const char *kind) {
    add_word("f:%s ", tidy(kind ? kind : "").text);
}

void teasel_set_target(uint64_t address) {
    add_word("t:%" PRId64 " ", (int64_t)address);
}

void teasel_add_group(const char *name) {
    if (name && *name)
        add_word("g:%s ", tidy_in_case(name).text);
}

void teasel_add_operand(void) {
    add_word("s ");
}

void teasel_add_name(TeaselRole role, const char *name) {
    if (name && *name)
        add_word("o:%d:%s ", (int)role, tidy(name).text);
}

void teasel_add_number(TeaselRole role, int64_t value) {
    add_word("n:%d:%" PRId64 " ", (int)role, value);
}
