#include "report/detail_lines.h"

#include "store/json_members.h"

#include <string.h>

static void append_expectation(GString *words, const json_t *fault) {
    const char *aspect = json_text(fault, "aspect");
    const char *item = json_text(fault, "item");
    const char *should = json_text(fault, "should");
    bool is_absent = g_str_equal(should, "absent");
    if (g_str_equal(item, "memory"))
        g_string_append_printf(words, "%s %s of memory", is_absent ? "no" : "a",
                               aspect + strcspn(aspect, "-") + (strchr(aspect, '-') != NULL));
    else if (is_absent && g_str_equal(aspect, "operands"))
        g_string_append_printf(words, "%s in its operands only where its text has it", item);
    else if (g_str_equal(should, "equal") && !g_str_equal(aspect, "operands"))
        g_string_append_printf(words, "the %s %s", aspect, item);
    else
        g_string_append_printf(words, "%s%s in its %s", is_absent ? "no " : "", item, aspect);
}

char *expected_details(const json_t *faults, const char *cause) {
    enum { MOST_NAMED = 4 };
    GString *words = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(faults); i++) {
        const json_t *fault = json_array_get(faults, i);
        if (g_str_equal(json_text(fault, "cause"), cause) && count++ < MOST_NAMED)
            append_expectation(g_string_append(words, words->len ? ", " : ""), fault);
    }
    if (count > MOST_NAMED)
        g_string_append_printf(words, " and %zu more", count - MOST_NAMED);
    return g_string_free(words, FALSE);
}

/* An access is "r 8", and an operand is "base=x1 displacement=8". */
static void append_object(GString *words, json_t *object) {
    const char *key = NULL;
    const json_t *value = NULL;
    const char *gap = "";
    json_object_foreach(object, key, value) {
        bool is_bare = g_str_equal(key, "access") || g_str_equal(key, "register") ||
                       g_str_equal(key, "number");
        if (json_is_integer(value))
            g_string_append_printf(words, "%s%" JSON_INTEGER_FORMAT, gap,
                                   json_integer_value(value));
        else
            g_string_append_printf(words, "%s%s%s%s", gap, is_bare ? "" : key, is_bare ? "" : "=",
                                   json_text(object, key));
        gap = " ";
    }
    g_string_append(words, *gap ? "" : "?");
}

static json_t *cell_of(const json_t *details, const char *key) {
    const json_t *member = json_object_get(details, key);
    if (!json_is_array(member))
        return json_string(member ? json_text(details, key) : "(not given)");
    g_autoptr(GString) words = g_string_new(json_array_size(member) ? "" : "none");
    for (size_t i = 0; i < json_array_size(member); i++) {
        json_t *item = json_array_get(member, i);
        g_string_append(words, i ? ", " : "");
        if (json_is_string(item))
            g_string_append(words, json_string_value(item));
        else
            append_object(words, item);
    }
    if (g_str_equal(key, "operands") && json_is_true(json_object_get(details, "write_back")))
        g_string_append(words, "; write-back");
    return json_string(words->str);
}

static bool is_worth_a_column(const json_t *view, const char *key) {
    if (g_str_equal(key, "operands"))
        return json_find(json_object_get(view, "faults"), "aspect", key);
    const json_t *answers = json_object_get(view, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *details = json_object_get(json_array_get(answers, i), "details");
        const json_t *member = json_object_get(details, key);
        if (json_is_string(member) || json_array_size(member))
            return true;
    }
    return false;
}

json_t *details_table(const json_t *view) {
    static const char *const keys[] = {"reads", "writes", "memory", "flow", "target", "operands"};
    json_t *heading = json_pack("[s]", "decoder");
    json_t *rows = json_pack("[o]", heading);
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
        if (is_worth_a_column(view, keys[k]))
            json_array_append_new(heading, json_string(keys[k]));
    const json_t *answers = json_object_get(view, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        const json_t *details = json_object_get(answer, "details");
        if (!json_object_size(details))
            continue;
        json_t *row = json_pack("[s]", json_text(answer, "decoder"));
        for (size_t k = 1; k < json_array_size(heading); k++)
            json_array_append_new(row,
                                  cell_of(details, json_string_value(json_array_get(heading, k))));
        json_array_append_new(rows, row);
    }
    return rows;
}
