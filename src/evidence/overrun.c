#include "evidence/gather.h"

/* Where the input is cut short, some decoder rejects it, and no text gives just its bytes. */
static bool may_overrun(const Judge *judge, const Evidence *evidence, size_t decoder) {
    const DecoderEvidence *own = &evidence->of[decoder];
    return own->normal && own->answer.length == evidence->input.size &&
           evidence->input.size < judge->setup->isa->encoding.max_length &&
           !took_trip(own, TRIP_EXACT) &&
           evidence_rejecters(evidence, judge->setup->roster.count) &&
           !is_plainly_invalid(judge->setup, evidence);
}

void gather_overruns(Judge *judge, JudgedBatch *judged) {
    g_auto(Answers) answers = {0};
    for (size_t d = 0; d < judged->decoders; d++) {
        g_autoptr(GArray) padded = bytes_array_new();
        g_autoptr(GPtrArray) suspects = g_ptr_array_new();
        for (size_t i = 0; i < judged->count; i++) {
            if (!may_overrun(judge, &judged->evidence[i], d))
                continue;
            g_array_append_val(padded, judged->evidence[i].input);
            bytes_at(padded, padded->len - 1)->size =
                (uint8_t)judge->setup->isa->encoding.max_length;
            g_ptr_array_add(suspects, &judged->evidence[i].of[d]);
        }
        worker_set_ask_bytes(&judge->workers, d, padded, &answers);
        for (size_t i = 0; i < suspects->len; i++) {
            DecoderEvidence *suspect = suspects->pdata[i];
            suspect->takes_more = answers.at[i].length > suspect->answer.length;
        }
    }
}
