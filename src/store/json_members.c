#include "store/json_members.h"

#include "base/words.h"

#include <inttypes.h>
#include <stdlib.h>

const char *json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

uint64_t json_count(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

const json_t *json_find(const json_t *array, const char *key, const char *value) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (g_str_equal(json_text(json_array_get(array, i), key), value))
            return json_array_get(array, i);
    return NULL;
}

json_t *json_pick(const json_t *object, const char *keys) {
    g_auto(GStrv) names = split_words(keys);
    json_t *picked = json_object();
    for (char **name = names; *name; name++)
        if (json_object_get(object, *name))
            json_object_set(picked, *name, json_object_get(object, *name));
    return picked;
}

char *json_join(const json_t *array, size_t most, const char *between) {
    GString *joined = g_string_new(NULL);
    for (size_t i = 0; i < MIN(json_array_size(array), most); i++)
        g_string_append_printf(joined, "%s%s", i ? between : "",
                               json_string_value(json_array_get(array, i)));
    return g_string_free(joined, FALSE);
}

/* The address is text, because many readers of JSON lose the low bits of a 64-bit number. */
void json_set_placement(json_t *object, const Input *input) {
    if (input->address)
        json_object_set_new(object, "at", json_sprintf("0x%" PRIx64, input->address));
    if (input->after.size)
        json_object_set_new(object, "after", json_string(bytes_hex(&input->after).text));
}

Input json_input(const json_t *object, const char *key) {
    Input input = {.address = g_ascii_strtoull(json_text(object, "at"), NULL, 16)};
    bytes_parse(json_text(object, key), &input.bytes, NULL);
    bytes_parse(json_text(object, "after"), &input.after, NULL);
    return input;
}

void json_print_line(const json_t *value, FILE *out) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(9));
    fprintf(out, "%s\n", text);
    free(text);
}
