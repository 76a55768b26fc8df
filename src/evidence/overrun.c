#include "evidence/gather.h"

/* Where the input is cut short, some decoder rejects it, and no text gives just its bytes. */
static bool may_overrun(const Setup *setup, const Evidence *evidence, const DecoderEvidence *own) {
    return own->normal && own->answer.length == evidence->input.bytes.size &&
           own->answer.length < setup->isa->encoding.max_length && !round_trips(own) &&
           evidence->rejecters && !is_plainly_invalid(setup, evidence);
}

void gather_overruns(Judge *judge, JudgedBatch *judged) {
    g_auto(Answers) answers = {0};
    for (size_t d = 0; d < judged->decoders; d++) {
        g_autoptr(GArray) padded = input_array_new();
        g_autoptr(GPtrArray) suspects = g_ptr_array_new();
        for (size_t i = 0; i < judged->count; i++) {
            const Evidence *evidence = &judged->evidence[i];
            if (!may_overrun(judge->setup, evidence, &evidence->of[d]))
                continue;
            Input longer = evidence->input;
            longer.bytes.size = (uint8_t)judge->setup->isa->encoding.max_length;
            input_append(padded, longer);
            g_ptr_array_add(suspects, &evidence->of[d]);
        }
        worker_set_ask(&judge->workers, d, padded, &answers);
        for (size_t i = 0; i < suspects->len; i++) {
            DecoderEvidence *suspect = suspects->pdata[i];
            suspect->takes_more = answers.at[i].length > suspect->answer.length;
        }
    }
}
