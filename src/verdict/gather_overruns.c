#include "verdict/gather.h"

/* Where the input is cut short, some decoder rejects it, and no text gives just its bytes. */
static bool may_overrun(const Judge *judge, const Evidence *evidence, size_t decoder) {
    const Testimony *testimony = &evidence->of[decoder];
    return testimony->normal && testimony->answer.length == evidence->input.size &&
           evidence->input.size < judge->setup->isa->max_length &&
           !took_trip(testimony, TRIP_EXACT) &&
           evidence_rejecters(evidence, judge->setup->roster.count) &&
           !is_plainly_invalid(judge->setup, evidence);
}

void gather_overruns(Judge *judge, Docket *docket) {
    g_auto(Answers) answers = {0};
    for (size_t d = 0; d < docket->decoders; d++) {
        g_autoptr(GArray) padded = bytes_array_new();
        g_autoptr(GPtrArray) suspects = g_ptr_array_new();
        for (size_t i = 0; i < docket->count; i++) {
            if (!may_overrun(judge, &docket->evidence[i], d))
                continue;
            g_array_append_val(padded, docket->evidence[i].input);
            bytes_at(padded, padded->len - 1)->size = (uint8_t)judge->setup->isa->max_length;
            g_ptr_array_add(suspects, &docket->evidence[i].of[d]);
        }
        panel_ask(&judge->panel, d, padded, &answers);
        for (size_t i = 0; i < suspects->len; i++) {
            Testimony *suspect = suspects->pdata[i];
            suspect->takes_more = answers.at[i].length > suspect->answer.length;
        }
    }
}
