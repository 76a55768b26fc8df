#include "report/decoder_names.h"

DecoderNames decoder_names_of_setup(const Setup *setup) {
    DecoderNames names = {
        .arch = setup->isa->name, .count = setup->roster.count, .under_test = setup->under_test};
    for (size_t d = 0; d < names.count; d++)
        names.names[d] = setup->roster.at[d].name;
    return names;
}

DecoderNames decoder_names_of_summary(const json_t *summary) {
    const json_t *decoders = json_object_get(summary, "decoders");
    DecoderNames names = {.arch = json_text(summary, "arch"),
                          .count = json_array_size(decoders),
                          .has_given_addresses = json_object_get(summary, "address")};
    for (size_t d = 0; d < names.count; d++) {
        const json_t *decoder = json_array_get(decoders, d);
        names.names[d] = json_text(decoder, "name");
        names.under_test |=
            json_is_true(json_object_get(decoder, "under_test")) ? only_decoder(d) : 0;
    }
    return names;
}

const json_t *summary_decoder(const json_t *summary, const char *key, const char *value) {
    return json_find(json_object_get(summary, "decoders"), key, value);
}
