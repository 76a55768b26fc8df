#include "details/claims_json.h"

#include "details/claims.h"

#include <inttypes.h>
#include <string.h>

/* The groups come as one more list. */
enum { LIST_OF_GROUPS = 2 * TEASEL_TARGET };

static void begin_value(GString *json) {
    if (!strchr("[{", json->str[json->len - 1]))
        g_string_append_c(json, ',');
}

static void append_string(GString *json, Span text) {
    g_string_append_c(json, '"');
    g_string_append_c(g_string_append_len(json, text.start, (gssize)text.size), '"');
}

static void append_name_once(GString *json, size_t list_start, Span name) {
    size_t end = json->len;
    begin_value(json);
    size_t start = json->len;
    append_string(json, name);
    if (memmem(json->str + list_start, end - list_start, json->str + start, json->len - start))
        g_string_truncate(json, end);
}

/* Adds to the object that the list ends in. */
static void append_term(GString *json, const DetailWord *word) {
    static const char *const keys[][2] = {{"register", "number"}, {"segment", "segment"},
                                          {"base", "base"},       {"index", "index"},
                                          {"scale", "scale"},     {"displacement", "displacement"},
                                          {"shift", "amount"},    {"element", "element"}};
    bool is_number = word->letter == 'n';
    if (word->code >= G_N_ELEMENTS(keys) ||
        (is_number && word->code != TEASEL_OPERAND && word->code != TEASEL_ELEMENT &&
         is_idle_number(word->code, word->number)))
        return;
    if (json->str[json->len - 1] == '}')
        g_string_truncate(json, json->len - 1);
    else
        g_string_append_c(json, '{');
    begin_value(json);
    g_string_append(g_string_append_c(json, '"'), keys[word->code][is_number]);
    append_string(g_string_append(json, "\":"), word->name);
    g_string_append_c(json, '}');
}

static void append_item(GString *json, size_t list_start, unsigned list, const DetailWord *word) {
    static const char *const accesses[] = {"", "r", "w", "rw"};
    if ((word->letter == 'r' && (word->code & list & (TEASEL_READS | TEASEL_WRITES))) ||
        (word->letter == 'f' && list == TEASEL_FLOW) ||
        (word->letter == 'g' && list == LIST_OF_GROUPS)) {
        append_name_once(json, list_start, word->name);
    } else if (word->letter == 'm' && list == TEASEL_MEMORY) {
        begin_value(json);
        g_string_append_printf(json, "{\"access\":\"%s\"", accesses[word->code & 3]);
        if (word->number)
            g_string_append_printf(json, ",\"size\":%" PRId64, word->number);
        g_string_append_c(json, '}');
    } else if (word->letter == 's' && list == TEASEL_OPERANDS) {
        begin_value(json);
        g_string_append(json, "{}");
    } else if ((word->letter == 'o' || word->letter == 'n') && list == TEASEL_OPERANDS) {
        append_term(json, word);
    }
}

void claims_append_json(const char *line, GString *json) {
    static const char *const keys[] = {"reads",    "writes", "memory", "flow",
                                       "operands", NULL,     "groups"};
    g_autoptr(GArray) all = g_array_sized_new(FALSE, FALSE, sizeof(DetailWord), 32);
    unsigned provided = LIST_OF_GROUPS;
    unsigned partial = LIST_OF_GROUPS;
    DetailWord target = {0};
    DetailWord write_back = {0};
    for (DetailWord word; detail_word_next(&line, &word);) {
        provided |= word.letter == 'p' ? word.code : 0;
        partial |= word.letter == 'p' && (word.number & TEASEL_MAY_OMIT) ? word.code : 0;
        target = word.letter == 't' ? word : target;
        write_back = word.letter == 'n' && word.code == TEASEL_WRITE_BACK ? word : write_back;
        g_array_append_val(all, word);
    }
    g_string_append_c(json, '{');
    for (unsigned i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!keys[i])
            continue;
        size_t before = json->len;
        begin_value(json);
        g_string_append(g_string_append(g_string_append_c(json, '"'), keys[i]), "\":[");
        size_t start = json->len;
        for (size_t w = 0; w < all->len; w++)
            append_item(json, start, 1U << i, &g_array_index(all, DetailWord, w));
        /* An empty list would mean "none". */
        if (!(provided >> i & 1) || ((partial >> i & 1) && json->len == start))
            g_string_truncate(json, before);
        else
            g_string_append_c(json, ']');
    }
    if (write_back.letter) {
        begin_value(json);
        g_string_append(json, write_back.number ? "\"write_back\":true" : "\"write_back\":false");
    }
    if (target.letter) {
        begin_value(json);
        g_string_append_printf(json, "\"target\":\"0x%" PRIx64 "\"", (uint64_t)target.number);
    }
    g_string_append_c(json, '}');
}
