#include "report/cast.h"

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
    return json_find(json_object_get(summary, "decoders"), key, value);
}
