#include "report/cause_json.h"

#include "report/bit_map.h"
#include "report/record_json.h"
#include "report/title.h"
#include "store/verdicts.h"

#include <stdlib.h>
#include <string.h>

/* Those that lie where the witness does, and follow what it follows; never none. */
static json_t *examples_json(const Cause *cause) {
    const Input *best = &cause->best.finding;
    Input sorted[MOST_EXAMPLES];
    memcpy(sorted, cause->examples, sizeof sorted);
    qsort(sorted, cause->example_count, sizeof *sorted, input_compare);
    json_t *examples = json_array();
    for (const Input *example = sorted; example < sorted + cause->example_count; example++)
        if (example->address == best->address && bytes_equal(&example->after, &best->after))
            json_array_append_new(examples, json_string(bytes_hex(&example->bytes).text));
    if (!json_array_size(examples))
        json_array_append_new(examples, json_string(bytes_hex(&best->bytes).text));
    return examples;
}

json_t *cause_json(const DecoderNames *decoders, const Cause *cause, size_t rank) {
    json_t *examples = examples_json(cause);
    g_autoptr(GPtrArray) stems = cause_stems(cause);
    json_t *mnemonics = json_array();
    for (size_t i = 0; i < stems->len; i++)
        json_array_append_new(mnemonics, json_string(stems->pdata[i]));
    g_autofree char *title = cause_title(cause);
    json_t *record =
        json_pack("{ss sI ss ss so ss sI sO so so}", "id", cause->best.id.text, "rank",
                  (json_int_t)rank, "decoder", decoders->names[cause->decoder], "verdict",
                  verdict_name(cause->best.key.verdict), "class",
                  class_json(cause->best.key.verdict, cause->best.key.is_lenient), "title", title,
                  "count", (json_int_t)cause->count, "witness", json_array_get(examples, 0),
                  "examples", examples, "mnemonics", mnemonics);
    json_set_placement(record, &cause->best.finding);
    return record;
}

/* As a mask, so that a sweep can take it. */
static json_t *pattern_json(const Witness *witness) {
    char pattern[MAX_BITS + 1] = "";
    for (unsigned bit = 0; bit < 8U * witness->trigger.size; bit++)
        pattern[bit] =
            "01x"[bytes_bit(&witness->trigger, bit) ? bytes_bit(&witness->input.bytes, bit) : 2];
    return *pattern ? json_string(pattern) : json_null();
}

void cause_json_add_witness(json_t *object, const DecoderNames *decoders, const Witness *witness,
                            const Record *record, const Isa *isa) {
    const Decoding *own = &record->of[witness->cause->decoder];
    bool has_reference = witness->reference != NO_REFERENCE;
    const Decoding *reference = has_reference ? &record->of[witness->reference] : own;
    json_t *map = has_reference && witness->map.length
                      ? bit_map_json(isa, &witness->input.bytes, &witness->map, reference->text)
                      : NULL;
    json_object_update_new(object,
                           json_pack("{ss ss? ss so so? so}", "witness",
                                     bytes_hex(&witness->input.bytes).text, "seen", own->text,
                                     "reason", own->reason, "pattern", pattern_json(witness), "map",
                                     map, "record", record_json(decoders, record, &(Place){0})));
    cause_json_add_faults(object);
}

void cause_json_add_contrast(json_t *object, const char *contrast) {
    if (!contrast)
        return;
    const char *title = json_text(object, "title");
    g_autofree char *phrase = title_phrase(title);
    json_t *whole = json_sprintf("%s (%s)%s", phrase, contrast, title + strlen(phrase));
    json_object_update_new(object, json_pack("{ss so}", "contrast", contrast, "title", whole));
}

void cause_json_add_faults(json_t *object) {
    const json_t *decodings = json_object_get(json_object_get(object, "record"), "decodings");
    const json_t *all =
        json_object_get(json_find(decodings, "decoder", json_text(object, "decoder")), "faults");
    g_autoptr(json_t) faults = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (g_str_equal(json_text(json_array_get(all, i), "cause"), json_text(object, "id")))
            json_array_append(faults, json_array_get(all, i));
    if (verdict_of(object) != VERDICT_WRONG_DETAILS || !json_array_size(faults))
        return;
    json_object_set(object, "faults", faults);
    json_object_set(object, "reason", json_object_get(json_array_get(faults, 0), "reason"));
}
