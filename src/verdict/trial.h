/* The state of deciding one input, shared by the files that hold the rules. */
#pragma once

#include "verdict/ruling.h"

typedef struct {
    const Witnesses *witnesses;
    const Evidence *evidence;
    const DecoderEvidence *of;
    Ruling *rulings;
    DecoderSet readers; /* those not yet set aside */
    DecoderSet rejecters;
    DecoderSet assembling; /* readers whose texts have a meaning; set by decide_texts() */
} Trial;

static inline void rule(Trial *trial, DecoderSet decoders, Ground ground, DecoderSet witnesses,
                        size_t cited) {
    FOR_EACH_DECODER (d, decoders) {
        trial->rulings[d] = (Ruling){ground, witnesses, cited};
    }
}

/* A ruling that cites the decoder's own evidence. */
static inline void rule_on(Trial *trial, size_t decoder, Ground ground, DecoderSet witnesses) {
    rule(trial, only_decoder(decoder), ground, witnesses, decoder);
}

static inline DecoderSet ruled(const Trial *trial, DecoderSet decoders, Verdict verdict) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, decoders) {
        found |= ruling_verdict(&trial->rulings[d]) == verdict ? only_decoder(d) : 0;
    }
    return found;
}

/* Whether some decoders outweigh one that differs: with three families, or with two of which one
 * is its own or checks strictly. A strict decoder is outweighed only by its like. */
bool outweigh(const Witnesses *witnesses, DecoderSet many, size_t one);

/* Rules on the texts of trial->readers, which all have one length. */
void decide_texts(Trial *trial);

/* Rules on the rejecters, after the readers. It may turn a reader's `correct` into `disputed`. */
void decide_rejections(Trial *trial);
