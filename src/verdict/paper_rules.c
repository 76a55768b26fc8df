#include "verdict/paper_rules.h"

static const Claim *assembly_of(const DecoderEvidence *own) {
    static const Claim lone_prefix = {.why = "lone prefix"};
    static const Claim no_context = {.why = "its context has no text"};
    const Claim *claim =
        &own->claims[own->claims[ORACLE_GNU_AS].kind ? ORACLE_GNU_AS : ORACLE_LLVM_MC];
    if (own->lone_prefix)
        return &lone_prefix;
    return claim->kind ? claim : &no_context;
}

static bool same_answer(const DecoderEvidence *a, const DecoderEvidence *b) {
    return a->answer.kind == b->answer.kind && a->answer.length == b->answer.length &&
           a->normal == b->normal;
}

/* What the valid decodings have in common. */
typedef struct {
    bool some_assemble;
    bool same_bytes; /* those that assemble */
    bool same_length;
} Consensus;

static Consensus consensus_of(const Evidence *evidence, size_t decoders) {
    Consensus consensus = {.same_bytes = true, .same_length = true};
    const Bytes *bytes = NULL;
    unsigned length = 0;
    for (size_t d = 0; d < decoders; d++) {
        const DecoderEvidence *own = &evidence->of[d];
        if (own->answer.kind != ANSWER_DECODED)
            continue;
        consensus.same_length &= !length || length == own->answer.length;
        length = own->answer.length;
        const Claim *assembly = assembly_of(own);
        if (!assembly->bytes)
            continue;
        consensus.some_assemble = true;
        consensus.same_bytes &= !bytes || bytes_equal(bytes, assembly->bytes);
        bytes = assembly->bytes;
    }
    return consensus;
}

static const char *report_on(const Evidence *evidence, const DecoderEvidence *own,
                             Consensus consensus) {
    if (own->answer.kind == ANSWER_REJECTED)
        return consensus.some_assemble ? PAPER_RETURNED_INVALID : NULL;
    const Claim *assembly = assembly_of(own);
    if (!assembly->bytes)
        return assembly->why;
    Bytes decoded = bytes_cut(&evidence->input.bytes, own->answer.length);
    if (bytes_equal(assembly->bytes, &decoded))
        return NULL;
    if (!consensus.same_length)
        return PAPER_OTHER_LENGTH;
    return consensus.same_bytes ? NULL : PAPER_OTHER_BYTES;
}

void paper_rules_apply(const Evidence *evidence, size_t decoders, const char **reports) {
    bool all_match = true;
    FOR_EACH_DECODER (d, evidence->asked) {
        all_match &= same_answer(&evidence->of[first_decoder(evidence->asked)], &evidence->of[d]);
    }
    Consensus consensus = consensus_of(evidence, decoders);
    for (size_t d = 0; d < decoders; d++) {
        if (answer_is_failure(&evidence->of[d].answer))
            reports[d] = PAPER_NO_ANSWER;
        else
            reports[d] = all_match || !has_decoder(evidence->asked, d)
                             ? NULL
                             : report_on(evidence, &evidence->of[d], consensus);
    }
}
