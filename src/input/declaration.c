#include "input/declaration.h"

#include "base/words.h"
#include "input/hex.h"
#include "input/shape.h"

enum { TYPE = 1 };

static Shape shape = {"^(?:#\\s*define\\s+\\w+\\s+(?=[\"\\\\])|"
                      "([A-Za-z_][\\w\\s:<>,*&]{0,200}?[\\s*&>])??[A-Za-z_][\\w.]{0,200}\\s*"
                      "(?:\\[[^]]*\\]|:\\s*bytes)?\\s*=)"};

/* In order, since `unsigned` and `int` count only alone. */
static const struct {
    const char *names;
    unsigned size;
} types[] = {
    {"char uint8_t int8_t u8 byte BYTE u_char string", 1},
    {"short uint16_t int16_t u16", 2},
    {"uint64_t int64_t u64", 8},
    {"uint32_t int32_t u32 int unsigned", 4},
};

static const char words_of_no_size[] =
    "static const constexpr volatile signed std array vector auto let var";

/* Returns false for a word that it does not know. */
static bool take_type_word(const char *word, size_t *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (words_include(types[i].names, word)) {
            *type = MIN(*type, i);
            return true;
        }
    }
    return g_ascii_isdigit(*word) || words_include(words_of_no_size, word);
}

bool declaration_starts(const char *line) {
    return shape_fits(&shape, line, NULL);
}

bool declaration_parse(const char *line, Declaration *declaration, GError **error) {
    *declaration = (Declaration){0};
    Match match;
    if (!shape_fits(&shape, line, &match))
        return true;
    g_autofree char *text = match_group(line, &match, TYPE);
    g_auto(GStrv) words = split_at(text, " \t:<>,*&");
    size_t type = G_N_ELEMENTS(types);
    for (char **word = words; *word; word++)
        if (!take_type_word(*word, &type))
            return hex_refuse(error, line,
                              "has a type whose size is not known. Declare it with a type such as "
                              "uint8_t or uint32_t.");
    *declaration = (Declaration){match.end[0], type < G_N_ELEMENTS(types) ? types[type].size : 0};
    return true;
}
