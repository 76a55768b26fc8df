#include "report/record_json.h"

json_t *record_json(const Cast *cast, const Record *record) {
    json_t *decodings = json_array();
    json_t *witnesses = json_array();
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *decoding = &record->of[d];
        json_t *answer = json_pack("{ss si ss?}", "decoder", cast->names[d], "length",
                                   (int)decoding->length, "text", decoding->text);
        bool is_tested = has_decoder(cast->under_test, d);
        if (is_tested)
            json_object_update_new(answer, json_pack("{ss ss ss?}", "verdict",
                                                     verdict_name(decoding->verdict), "reason",
                                                     decoding->reason, "cause", decoding->cause));
        json_array_append_new(is_tested ? decodings : witnesses, answer);
    }
    json_t *object = json_pack("{ss ss so}", "arch", cast->arch, "hex",
                               bytes_hex(&record->input).text, "decodings", decodings);
    if (json_array_size(witnesses))
        json_object_set(object, "witnesses", witnesses);
    json_decref(witnesses);
    return object;
}
