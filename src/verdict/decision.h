/* The state of deciding one input, shared by the files that hold the rules. */
#pragma once

#include "verdict/ruling.h"
#include "verdict/weigh.h"

typedef struct {
    const Families *families;
    const Evidence *evidence;
    const DecoderEvidence *of;
    Ruling *rulings;
    DecoderSet readers; /* those not yet set aside */
    DecoderSet rejecters;
    DecoderSet assembling; /* readers whose texts have a meaning; set by decide_texts() */
} Decision;

static inline void rule(Decision *decision, DecoderSet decoders, Ground ground,
                        DecoderSet references, size_t cited) {
    FOR_EACH_DECODER (d, decoders) {
        decision->rulings[d] = (Ruling){ground, references, cited};
    }
}

/* A ruling that cites the decoder's own evidence. */
static inline void rule_on(Decision *decision, size_t decoder, Ground ground,
                           DecoderSet references) {
    rule(decision, only_decoder(decoder), ground, references, decoder);
}

static inline DecoderSet ruled(const Decision *decision, DecoderSet decoders, Verdict verdict) {
    return rulings_with(decision->rulings, decoders, verdict);
}

static inline bool outvotes(const Decision *decision, DecoderSet side, DecoderSet opponents) {
    return outweighs(decision->families, (Side){side}, TO_OUTVOTE, opponents);
}

/* Rules on the texts of decision->readers, which all have one length. */
void decide_texts(Decision *decision);

/* Rules on the rejecters, after the readers. It may turn a reader's `correct` into `disputed`. */
void decide_rejections(Decision *decision);
