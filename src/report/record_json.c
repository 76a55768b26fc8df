#include "report/record_json.h"

#include <inttypes.h>

/* The address is text, because many readers of JSON lose the low bits of a 64-bit number. */
static void set_place(json_t *object, const Place *place) {
    if (place->symbol)
        json_object_update_new(object, json_pack("{ss sI}", "symbol", place->symbol, "offset",
                                                 (json_int_t)place->offset));
    if (place->is_known)
        json_object_set_new(object, "address", json_sprintf("0x%" PRIx64, place->address));
}

json_t *record_json(const DecoderNames *decoders, const Record *record, const Place *place) {
    json_t *decodings = json_array();
    json_t *witnesses = json_array();
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *decoding = &record->of[d];
        json_t *answer = json_pack("{ss si ss?}", "decoder", decoders->names[d], "length",
                                   (int)decoding->length, "text", decoding->text);
        bool is_tested = has_decoder(decoders->under_test, d);
        if (is_tested)
            json_object_update_new(answer, json_pack("{ss ss ss?}", "verdict",
                                                     verdict_name(decoding->verdict), "reason",
                                                     decoding->reason, "cause", decoding->cause));
        json_array_append_new(is_tested ? decodings : witnesses, answer);
    }
    json_t *object = json_pack("{ss ss so}", "arch", decoders->arch, "hex",
                               bytes_hex(&record->input.bytes).text, "decodings", decodings);
    if (json_array_size(witnesses))
        json_object_set(object, "witnesses", witnesses);
    json_decref(witnesses);
    set_place(object, place);
    return object;
}
