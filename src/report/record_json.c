#include "report/record_json.h"

#include <inttypes.h>

static void set_place(json_t *object, const Place *place) {
    if (place->symbol)
        json_object_update_new(object, json_pack("{ss sI}", "symbol", place->symbol, "offset",
                                                 (json_int_t)place->offset));
    if (place->is_known)
        json_object_set_new(object, "address", json_sprintf("0x%" PRIx64, place->address));
}

static json_t *decoding_json(const char *decoder, const Decoding *decoding, bool is_tested) {
    json_t *answer = json_pack("{ss si ss?}", "decoder", decoder, "length", (int)decoding->length,
                               "text", decoding->text);
    if (is_tested)
        json_object_update_new(answer,
                               json_pack("{ss ss ss?}", "verdict", verdict_name(decoding->verdict),
                                         "reason", decoding->reason, "cause", decoding->cause));
    if (decoding->standing)
        json_object_set_new(answer, "standing", json_string(decoding->standing));
    if (decoding->is_unplaced)
        json_object_set(answer, "unplaced", json_true());
    if (decoding->aspects)
        json_object_update_missing_new(answer, json_loads(decoding->aspects, 0, NULL));
    return answer;
}

json_t *record_json(const DecoderNames *decoders, const Record *record, const Place *place) {
    json_t *decodings = json_array();
    g_autoptr(json_t) witnesses = json_array();
    for (size_t d = 0; d < record->count; d++) {
        bool is_tested = has_decoder(decoders->under_test, d);
        if (!record->of[d].is_absent)
            json_array_append_new(is_tested ? decodings : witnesses,
                                  decoding_json(decoders->names[d], &record->of[d], is_tested));
    }
    json_t *object = json_pack("{ss ss ss*}", "arch", decoders->arch, "hex",
                               bytes_hex(&record->input.bytes).text, "at",
                               decoders->has_given_addresses ? "0x0" : NULL);
    json_set_placement(object, &record->input);
    json_object_set_new(object, "decodings", decodings);
    if (json_array_size(witnesses))
        json_object_set(object, "witnesses", witnesses);
    set_place(object, place);
    return object;
}
