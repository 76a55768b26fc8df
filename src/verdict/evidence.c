#include "verdict/evidence.h"

#include <string.h>

DecoderSet evidence_claiming(const Evidence *evidence, DecoderSet decoders, ClaimKind kind) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, decoders) {
        found |= claimed(&evidence->of[d], kind) ? only_decoder(d) : 0;
    }
    return found;
}

const Claim *gravest_objection(const DecoderEvidence *own) {
    static const Claim none = {.name = "", .why = ""};
    const Claim *gravest = &none;
    for (const Claim *claim = own->claims; claim < own->claims + ORACLES; claim++) {
        bool is_graver = claim->kind == gravest->kind ? claim->authority > gravest->authority
                                                      : claim->kind > gravest->kind;
        if (claim->kind >= CLAIM_UNKNOWN && claim->kind <= CLAIM_FORBIDDEN && is_graver)
            gravest = claim;
    }
    return gravest;
}

static int merit_of(const DecoderEvidence *own) {
    if (claimed(own, CLAIM_VARIANT) || claimed(own, CLAIM_WRONG))
        return 0;
    int reassembly = round_trips(own) ? 3 : 1 + (own->reassembled.size > 0);
    int undisputed = !(own->redecode.objecting & ~own->agreeing);
    return (2 * reassembly + undisputed) * MAX_DECODERS + __builtin_popcount(own->agreeing);
}

static bool is_better(const DecoderEvidence *one, const DecoderEvidence *other) {
    int order = merit_of(other) - merit_of(one);
    return (order ? order : strcmp(one->name, other->name)) < 0;
}

size_t evidence_best_reader(const Evidence *evidence, DecoderSet readers) {
    size_t best = first_decoder(readers);
    FOR_EACH_DECODER (d, readers & ~only_decoder(best)) {
        best = is_better(&evidence->of[d], &evidence->of[best]) ? d : best;
    }
    return best;
}
