#include "cause/aspects.h"

#include "cause/details.h"
#include "details/claims_json.h"

#include <jansson.h>
#include <stdlib.h>

static void append_faults(const DetailBatch *batch, const DecoderDetails *own, uint64_t identity,
                          const char *cause, GString *json) {
    json_auto_t *faults = json_array();
    for (size_t i = 0; i < own->count; i++) {
        const DetailFault *fault = details_fault(batch, own, i);
        if (fault->is_doubt)
            continue;
        CauseKey key = key_of_fault(fault, own->extension);
        json_array_append_new(faults,
                              json_pack("{ss ss ss ss ss}", "aspect", aspect_name(fault->aspect),
                                        "item", fault->item, "should", should_name(fault->should),
                                        "reason", fault->reason, "cause",
                                        cause ? cause : cause_id(&key, identity).text));
        if (fault->pattern == PATTERN_REVERSED)
            json_object_set(json_array_get(faults, json_array_size(faults) - 1), "reversed",
                            json_true());
    }
    char *text = json_dumps(faults, JSON_COMPACT);
    g_string_append(json, text);
    free(text);
}

void aspects_append(const DetailBatch *batch, const DecoderDetails *own, uint64_t identity,
                    const char *cause, GString *json) {
    g_string_append(json, "{\"details\":");
    claims_append_json(own->line ? own->line : "", json);
    g_string_append(json, ",\"faults\":");
    if (own->is_blamed)
        append_faults(batch, own, identity, cause, json);
    else
        g_string_append(json, "[]");
    g_string_append_c(json, '}');
}
