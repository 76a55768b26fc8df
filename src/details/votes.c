#include "details/votes.h"

/* A command or a user's adapter is a library of its own, unless it was given a family. */
static const char *voice_of(const Review *review, size_t index) {
    const Decoder *decoder = &review->known->roster->at[index];
    return decoder->takes_any_setting ? decoder->family : decoder->adapter;
}

static DecoderSet same_voice(const Review *review, size_t decoder) {
    DecoderSet same = 0;
    FOR_EACH_DECODER (d, review->known->voices) {
        same |= g_str_equal(voice_of(review, d), voice_of(review, decoder)) ? only_decoder(d) : 0;
    }
    return same;
}

DecoderSet other_providers(const Review *review, Aspect aspect) {
    DecoderSet providers = 0;
    FOR_EACH_DECODER (d, review->known->voices & ~same_voice(review, review->decoder)) {
        const Claims *claims = &review->known->claims[d];
        bool provides =
            aspect == ASPECT_TARGET ? claims->has_target : has_aspect(claims->provided, aspect);
        providers |= provides ? only_decoder(d) : 0;
    }
    return providers;
}

Votes votes_on(const Review *review, Aspect aspect, UnitSet items) {
    Votes votes = {0};
    FOR_EACH_DECODER (d, other_providers(review, aspect)) {
        const Claims *claims = &review->known->claims[d];
        bool lists = has_units(units_and(claims->items[aspect], items));
        votes.allowing |= lists ? only_decoder(d) : 0;
        votes.claiming |= lists && !has_aspect(claims->may_exceed, aspect) ? only_decoder(d) : 0;
        votes.denying |= !lists && !has_aspect(claims->may_omit, aspect) ? only_decoder(d) : 0;
    }
    return votes;
}

size_t count_voices(const Review *review, DecoderSet decoders) {
    size_t count = 0;
    for (; decoders; count++)
        decoders &= ~same_voice(review, first_decoder(decoders));
    return count;
}

size_t count_families(const Review *review, DecoderSet decoders) {
    const Decoder *roster = review->known->roster->at;
    size_t count = 0;
    for (; decoders; count++) {
        const char *family = roster[first_decoder(decoders)].family;
        FOR_EACH_DECODER (d, decoders) {
            decoders &= g_str_equal(roster[d].family, family) ? ~only_decoder(d) : decoders;
        }
    }
    return count;
}

void append_voices(GString *reason, const Review *review, DecoderSet decoders, const char *verb,
                   const char *rest) {
    if (!decoders)
        return;
    g_string_append(reason, reason->len ? "; " : "");
    roster_append_names(review->known->roster, decoders, reason);
    g_string_append_printf(reason, " %s%s %s", verb, decoders & (decoders - 1) ? "" : "s", rest);
}
