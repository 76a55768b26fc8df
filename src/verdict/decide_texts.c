/* Which texts are right, among readers that agree on the length. */
#include "verdict/decision.h"

/* Whether one reader's reassembly has more of the input's bytes than another's. */
static bool keeps_more(const Decision *decision, size_t reader, size_t other) {
    Bytes input = bytes_cut(&decision->evidence->input.bytes, decision->of[reader].answer.length);
    return bytes_in_common(&input, &decision->of[reader].reassembled) >
           bytes_in_common(&input, &decision->of[other].reassembled);
}

/* One assembler may take nonsense that the other refuses. Such a text stands only until the readers
 * whose texts nobody refuses outweigh it, unless it keeps what other families drop, as the fs of
 * 2664d7. */
static DecoderSet assembling_readers(const Decision *decision) {
    DecoderSet assembling = 0;
    DecoderSet unrefused = 0;
    FOR_EACH_DECODER (d, decision->readers) {
        const DecoderEvidence *own = &decision->of[d];
        bool is_void = claimed(own, CLAIM_FORBIDDEN) || own->is_cut_to_fit;
        assembling |= own->reassembled.size && !is_void ? only_decoder(d) : 0;
        unrefused |= claimed(own, CLAIM_REFUSED) ? 0 : only_decoder(d);
    }
    unrefused &= assembling;
    FOR_EACH_DECODER (d, assembling & ~unrefused) {
        bool objects_to_all = true;
        FOR_EACH_DECODER (other, unrefused) {
            objects_to_all &=
                has_decoder(decision->of[other].redecode.objecting & ~decision->of[other].agreeing,
                            d) &&
                (!keeps_more(decision, d, other) || (unrefused & decision->families->kin[d]));
        }
        if (objects_to_all && outvotes(decision, unrefused, only_decoder(d)))
            assembling &= ~only_decoder(d);
    }
    return assembling;
}

/* Readers with a meaningful text of their own, to which this reader's reassembled bytes are another
 * instruction than the input. */
static DecoderSet objectors_to(const Decision *decision, size_t reader) {
    const DecoderEvidence *own = &decision->of[reader];
    return decision->assembling & own->redecode.objecting & ~own->agreeing;
}

/* One assembler gives the input; the other gives bytes that even this reader reads otherwise. */
static bool assemblers_conflict(const Decision *decision, size_t reader) {
    const DecoderEvidence *own = &decision->of[reader];
    return round_trips(own) && has_decoder(own->redecode.objecting, reader) &&
           objectors_to(decision, reader);
}

static DecoderSet doubters_of(const Decision *decision, size_t reader) {
    return decision->assembling & decision->of[reader].redecode.doubting;
}

/* With no round trip, one family's texts need more than that another's objection is unproven. */
static bool stand_on_one_word(const Decision *decision, DecoderSet unopposed) {
    bool are_doubted = !are_corroborated(decision->families, unopposed);
    FOR_EACH_DECODER (d, unopposed) {
        are_doubted &= !round_trips(&decision->of[d]) &&
                       (doubters_of(decision, d) & ~decision->families->kin[d]);
    }
    return are_doubted;
}

/* An assembler shares its family's mistakes. If only it can check the texts, two other families
 * that agree are not wrong on its word. */
static bool is_own_witness(const Decision *decision, DecoderSet unopposed) {
    Side side = {unopposed};
    bool is_contested = false;
    FOR_EACH_DECODER (d, decision->assembling) {
        const DecoderEvidence *own = &decision->of[d];
        for (OracleKind kind = 0; kind <= ORACLE_LLVM_MC; kind++)
            if (own->claims[kind].kind == CLAIM_SAME_BYTES ||
                own->claims[kind].kind == CLAIM_OTHER_BYTES)
                side.claims[kind] = &own->claims[kind];
        DecoderSet rivals = own->agreeing & decision->assembling & ~unopposed;
        is_contested |=
            unopposed && !has_decoder(unopposed, d) &&
            are_corroborated(decision->families,
                             rivals & ~decision->families->kin[first_decoder(unopposed)]);
    }
    return is_contested && !outweighs(decision->families, side, TO_CORROBORATE, 0);
}

static DecoderSet confirm_texts(Decision *decision) {
    DecoderSet unopposed = 0;
    FOR_EACH_DECODER (d, decision->assembling) {
        bool is_opposed = round_trips(&decision->of[d]) ? assemblers_conflict(decision, d)
                                                        : objectors_to(decision, d) != 0;
        unopposed |= is_opposed ? 0 : only_decoder(d);
    }
    if (stand_on_one_word(decision, unopposed) || is_own_witness(decision, unopposed))
        return 0;
    FOR_EACH_DECODER (d, unopposed) {
        rule_on(decision, d, round_trips(&decision->of[d]) ? GROUND_ROUND_TRIP : GROUND_EQUIVALENT,
                0);
    }
    return unopposed;
}

/* Readers to which this one's text is as good as their own, and theirs to it. */
static DecoderSet allies_of(const Decision *decision, size_t reader) {
    DecoderSet allies = 0;
    FOR_EACH_DECODER (d, decision->assembling & ~objectors_to(decision, reader)) {
        allies |= has_decoder(objectors_to(decision, d), reader) ? 0 : only_decoder(d);
    }
    return allies;
}

/* Two families outweigh any one decoder if only their text gives back the bytes after the prefixes,
 * or if neither does, and theirs keeps more: 6741d0042500000000 has an address, and no (%r13d). */
static bool prevail(const Decision *decision, DecoderSet side, size_t reader, size_t objector) {
    bool is_closer = !decision->of[objector].keeps_opcode &&
                     (decision->of[reader].keeps_opcode || keeps_more(decision, reader, objector));
    return outvotes(decision, side, only_decoder(objector)) ||
           (is_closer && are_corroborated(decision->families, side));
}

static bool wins_standoff(const Decision *decision, size_t reader) {
    DecoderSet objectors = objectors_to(decision, reader);
    DecoderSet side = allies_of(decision, reader);
    bool wins = objectors && !are_corroborated(decision->families, objectors);
    FOR_EACH_DECODER (objector, objectors) {
        /* An ally to which both sides' bytes look alike has not seen the difference. */
        wins = wins && prevail(decision, side & objectors_to(decision, objector), reader, objector);
    }
    return wins;
}

/* When no text gives the input back, each side may object to the other's. */
static DecoderSet break_standoff(Decision *decision) {
    DecoderSet winners = 0;
    FOR_EACH_DECODER (d, decision->assembling) {
        winners |= wins_standoff(decision, d) ? only_decoder(d) : 0;
    }
    DecoderSet side = winners
                          ? allies_of(decision, evidence_best_reader(decision->evidence, winners))
                          : decision->evidence->right_on_rest & decision->assembling;
    FOR_EACH_DECODER (d, side) {
        rule_on(decision, d, GROUND_EQUIVALENT, 0);
    }
    return side;
}

static void decide_assembled(Decision *decision, size_t reader, DecoderSet confirmed) {
    DecoderSet objectors = objectors_to(decision, reader);
    DecoderSet opponents = objectors ? objectors : doubters_of(decision, reader);
    if ((objectors & confirmed) && !round_trips(&decision->of[reader]))
        rule_on(decision, reader, GROUND_TEXT_OF_OTHER_BYTES, objectors & confirmed);
    else
        rule_on(decision, reader, GROUND_TEXTS_UNDECIDED,
                opponents ? opponents : decision->assembling & ~decision->of[reader].agreeing);
}

/* Whether a refusal speaks against the text, and not just of an assembler that is too old. The
 * assembler that shares a decoder's tables must have had its say. */
static bool refusal_counts(const Decision *decision, size_t reader) {
    const DecoderEvidence *own = &decision->of[reader];
    if (claimed(own, CLAIM_FORBIDDEN))
        return true;
    for (OracleKind kind = 0; kind <= ORACLE_LLVM_MC; kind++)
        if (has_decoder(decision->families->oracle_kin[kind], reader) &&
            own->claims[kind].kind == CLAIM_NONE)
            return false;
    return claimed(own, CLAIM_REFUSED);
}

static void decide_challenged(Decision *decision, size_t reader, DecoderSet confirmed) {
    bool is_wrong =
        refusal_counts(decision, reader) || outvotes(decision, confirmed, only_decoder(reader));
    rule_on(decision, reader, is_wrong ? GROUND_TEXT_REFUSED : GROUND_UNASSEMBLED, confirmed);
}

/* Of those whose support is proven. */
static DecoderSet rejecters_with(const Decision *decision, SupportKind support) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, decision->rejecters) {
        found |= decision->of[d].support.kind == support && !decision->of[d].support.is_unproven
                     ? only_decoder(d)
                     : 0;
    }
    return found;
}

/* Both assemblers know the mnemonic and refuse the text, or the one of the decoder's own release
 * does while the other is too old to tell. An earlier release's word does not count. */
static bool is_surely_refused(const Decision *decision, size_t reader) {
    const Claim *claims = decision->of[reader].claims;
    unsigned refusals = 0;
    for (OracleKind kind = 0; kind <= ORACLE_LLVM_MC; kind++) {
        if (has_decoder(decision->families->oracle_heirs[kind], reader))
            return false;
        bool is_peer = has_decoder(decision->families->oracle_peers[kind], reader);
        refusals += claims[kind].kind >= CLAIM_REFUSED ? 1 + is_peer : 0;
    }
    return refusals >= 2 && refusal_counts(decision, reader);
}

/* No reader's text is confirmed, and this one does not assemble. */
static void decide_unassembled(Decision *decision, size_t reader) {
    const DecoderEvidence *own = &decision->of[reader];
    const Families *families = decision->families;
    DecoderSet knowing = rejecters_with(decision, KNOWS_INSTRUCTION);
    bool unanimous = !(decision->readers & ~own->agreeing);
    bool one_family = !(decision->readers & ~families->kin[reader]);
    bool is_refused = one_family && is_surely_refused(decision, reader);
    bool is_strict = has_decoder(families->strict, reader);
    bool is_opposed = false;
    FOR_EACH_DECODER (d, decision->rejecters & ~rejecters_with(decision, LACKS_EXTENSION)) {
        is_opposed |= !decision->of[d].lone_prefix;
    }
    if (is_refused && !is_strict && is_opposed && !claimed(own, CLAIM_RUNS))
        rule_on(decision, reader, GROUND_NOBODY_ASSEMBLES, decision->rejecters);
    else if (is_refused && (!decision->rejecters || (!is_strict && !is_opposed)))
        rule_on(decision, reader, GROUND_TEXT_REFUSED_ALONE, 0);
    else if (unanimous && !refusal_counts(decision, reader) && !knowing)
        rule_on(decision, reader, GROUND_UNCONTRADICTED, 0);
    else
        rule_on(decision, reader, GROUND_UNASSEMBLED, 0);
}

void decide_texts(Decision *decision) {
    decision->assembling = assembling_readers(decision);
    DecoderSet confirmed = confirm_texts(decision);
    if (!confirmed)
        confirmed = break_standoff(decision);
    FOR_EACH_DECODER (d, decision->readers & ~confirmed) {
        if (has_decoder(decision->assembling, d))
            decide_assembled(decision, d, confirmed);
        else if (claimed(&decision->of[d], CLAIM_UNPREDICTABLE))
            rule_on(decision, d, GROUND_UNPREDICTABLE, 0);
        else if (confirmed)
            decide_challenged(decision, d, confirmed);
        else
            decide_unassembled(decision, d);
    }
    /* A text that only seemed equivalent is no better than a rival that could not be checked. */
    DecoderSet doubtful = ruled(decision, decision->readers, VERDICT_DISPUTED);
    FOR_EACH_DECODER (d, confirmed) {
        DecoderSet rivals =
            doubtful & decision->of[d].redecode.objecting & ~decision->of[d].agreeing;
        if (rivals && !round_trips(&decision->of[d]))
            rule_on(decision, d, GROUND_TEXTS_UNDECIDED, rivals);
    }
}
