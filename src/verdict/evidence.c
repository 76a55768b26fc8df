#include "verdict/evidence.h"

const char *decoder_evidence_objection(const DecoderEvidence *own, AssemblerKind *kind) {
    AssemblerKind objector =
        own->trips[ASSEMBLER_LLVM] > own->trips[ASSEMBLER_GNU] ? ASSEMBLER_LLVM : ASSEMBLER_GNU;
    if (kind)
        *kind = objector;
    const char *message = own->trips[objector] ? own->assemblies[objector].message : NULL;
    return message ? message : "";
}

DecoderSet evidence_readers(const Evidence *evidence, size_t decoders) {
    DecoderSet readers = 0;
    for (size_t d = 0; d < decoders; d++)
        readers |= evidence->of[d].normal ? only_decoder(d) : 0;
    return readers;
}

DecoderSet evidence_rejecters(const Evidence *evidence, size_t decoders) {
    DecoderSet rejecters = 0;
    for (size_t d = 0; d < decoders; d++)
        if (evidence->of[d].answer.kind == ANSWER_REJECTED || evidence->of[d].lone_prefix)
            rejecters |= only_decoder(d);
    return rejecters;
}

static int support_of(const DecoderEvidence *own) {
    if (falls_under(own, RULE_VARIANT))
        return 0;
    int trip = took_trip(own, TRIP_EXACT) ? 3 : 1 + (own->rebuilt.size > 0);
    int undisputed = !(own->tell_rebuilt & ~own->agreeing);
    return (2 * trip + undisputed) * MAX_DECODERS + __builtin_popcount(own->agreeing);
}

size_t evidence_best_reader(const Evidence *evidence, DecoderSet readers) {
    size_t best = first_decoder(readers);
    FOR_EACH_DECODER (d, readers) {
        if (support_of(&evidence->of[d]) > support_of(&evidence->of[best]))
            best = d;
    }
    return best;
}

unsigned count_families(const Witnesses *witnesses, DecoderSet decoders) {
    unsigned count = 0;
    for (; decoders; count++)
        decoders &= ~witnesses->kin[first_decoder(decoders)];
    return count;
}
