#include "report/cast.h"

#include <stdlib.h>

Cast cast_of_setup(const Setup *setup) {
    Cast cast = {
        .arch = setup->isa->name, .count = setup->roster.count, .under_test = setup->under_test};
    for (size_t d = 0; d < cast.count; d++)
        cast.names[d] = setup->roster.at[d].name;
    return cast;
}

Cast cast_of_summary(const json_t *summary) {
    const json_t *decoders = json_object_get(summary, "decoders");
    Cast cast = {.arch = json_text(summary, "arch"), .count = json_array_size(decoders)};
    for (size_t d = 0; d < cast.count; d++) {
        const json_t *decoder = json_array_get(decoders, d);
        cast.names[d] = json_text(decoder, "name");
        cast.under_test |=
            json_is_true(json_object_get(decoder, "under_test")) ? only_decoder(d) : 0;
    }
    return cast;
}

const json_t *summary_decoder(const json_t *summary, const char *key, const char *value) {
    const json_t *decoders = json_object_get(summary, "decoders");
    for (size_t d = 0; d < json_array_size(decoders); d++)
        if (g_str_equal(json_text(json_array_get(decoders, d), key), value))
            return json_array_get(decoders, d);
    return NULL;
}

const char *json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

uint64_t json_count(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

void json_print_line(const json_t *value, FILE *out) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(9));
    fprintf(out, "%s\n", text);
    free(text);
}
