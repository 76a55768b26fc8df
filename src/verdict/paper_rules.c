#include "verdict/paper_rules.h"

static const Assembly *assembly_of(const DecoderEvidence *own) {
    static const Assembly lone_prefix = {.status = ASSEMBLY_REFUSED, .message = "lone prefix"};
    if (own->lone_prefix)
        return &lone_prefix;
    return &own->assemblies[own->trips[ASSEMBLER_GNU] ? ASSEMBLER_GNU : ASSEMBLER_LLVM];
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
        const Assembly *assembly = assembly_of(own);
        if (assembly->status == ASSEMBLY_REFUSED)
            continue;
        consensus.some_assemble = true;
        consensus.same_bytes &= !bytes || bytes_equal(bytes, &assembly->bytes);
        bytes = &assembly->bytes;
    }
    return consensus;
}

static const char *report_on(const Evidence *evidence, const DecoderEvidence *own,
                             Consensus consensus) {
    if (own->answer.kind == ANSWER_REJECTED)
        return consensus.some_assemble ? PAPER_RETURNED_INVALID : NULL;
    const Assembly *assembly = assembly_of(own);
    if (assembly->status == ASSEMBLY_REFUSED)
        return assembly->message;
    Bytes decoded = bytes_cut(&evidence->input, own->answer.length);
    if (bytes_equal(&assembly->bytes, &decoded))
        return NULL;
    if (!consensus.same_length)
        return PAPER_OTHER_LENGTH;
    return consensus.same_bytes ? NULL : PAPER_OTHER_BYTES;
}

void paper_rules_apply(const Evidence *evidence, size_t decoders, const char **reports) {
    bool all_match = true;
    for (size_t d = 1; d < decoders; d++)
        all_match &= same_answer(&evidence->of[0], &evidence->of[d]);
    Consensus consensus = consensus_of(evidence, decoders);
    for (size_t d = 0; d < decoders; d++) {
        if (answer_is_failure(&evidence->of[d].answer))
            reports[d] = PAPER_NO_ANSWER;
        else
            reports[d] = all_match ? NULL : report_on(evidence, &evidence->of[d], consensus);
    }
}
