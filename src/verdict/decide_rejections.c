/* Whether a rejection is right, a gap in support, or a bug. */
#include "verdict/decision.h"

/* The case for an encoding's validity, against the rejecters that know its instruction. */
typedef struct {
    size_t reference; /* the reader with the best text */
    DecoderSet backers;
    DecoderSet contesters;
} Contest;

/* Whether more than one family says that the encoding is valid. Where one assembler gives the
 * input, another that gives other bytes does not say so. */
static bool is_backed(const Decision *decision, const Contest *contest) {
    const DecoderEvidence *reference = &decision->of[contest->reference];
    ClaimKind backing = round_trips(reference) ? CLAIM_SAME_BYTES : CLAIM_OTHER_BYTES;
    Side side = {contest->backers};
    for (OracleKind kind = 0; kind < ORACLES; kind++)
        if (reference->claims[kind].kind == backing || reference->claims[kind].kind == CLAIM_RUNS ||
            reference->claims[kind].kind == CLAIM_VALID)
            side.claims[kind] = &reference->claims[kind];
    return outweighs(decision->families, side, TO_CORROBORATE, 0);
}

/* Strict rejecters that neither a strict reader nor their own assembler contradicts. */
static DecoderSet unanswered_strict(const Decision *decision, const Contest *contest) {
    const Families *families = decision->families;
    DecoderSet strict =
        contest->backers & families->strict ? 0 : contest->contesters & families->strict;
    for (OracleKind kind = 0; kind < ORACLES; kind++)
        if (decision->of[contest->reference].claims[kind].kind == CLAIM_SAME_BYTES)
            strict &= ~families->oracle_kin[kind];
    return strict;
}

static bool rejects_alone(const Decision *decision, const Contest *contest) {
    const Families *families = decision->families;
    return !families->spare_bits_count &&
           !(decision->of[contest->reference].redecode.misreading & contest->contesters) &&
           !are_corroborated(families, contest->contesters) &&
           outweighs(families, (Side){contest->backers}, TO_OVERRULE_REJECTION,
                     contest->contesters);
}

static bool accepts_alone(const Decision *decision, const Contest *contest) {
    const DecoderEvidence *reference = &decision->of[contest->reference];
    DecoderSet readers = decision->evidence->readers;
    Side objectors = {contest->contesters & reference->redecode.accepting};
    return !claimed(reference, CLAIM_FALLBACK) && !are_corroborated(decision->families, readers) &&
           outweighs(decision->families, objectors, TO_OVERRULE_ACCEPTANCE, readers);
}

static Ground ground_of_contest(const Decision *decision, const Contest *contest) {
    const DecoderEvidence *reference = &decision->of[contest->reference];
    if (claimed(reference, CLAIM_RUNS))
        return GROUND_RUNS_ON_CPU;
    if (claimed(reference, CLAIM_UNPREDICTABLE))
        return GROUND_UNPREDICTABLE;
    if (claimed(reference, CLAIM_VALID))
        return GROUND_VALID_BY_RULE;
    /* If all reject the assembler's encoding too, the input's oddity is not what they object to. */
    if (!round_trips(reference) &&
        ((reference->redecode.accepting | reference->redecode.misreading) & contest->contesters)) {
        if (accepts_alone(decision, contest))
            return GROUND_ACCEPTS_ALONE;
        return rejects_alone(decision, contest) ? GROUND_REJECTS_ALONE : GROUND_NOT_CANONICAL;
    }
    /* Yet where stray bits are invalid, they are reason enough. */
    if (!round_trips(reference) && decision->families->spare_bits_count)
        return GROUND_NOT_CANONICAL;
    if (unanswered_strict(decision, contest))
        return GROUND_STRICT_REJECTION;
    return is_backed(decision, contest) ? GROUND_REJECTS_ASSEMBLED : GROUND_ONE_FAMILY;
}

/* Returns whether the encoding stands as valid. */
static bool decide_contest(Decision *decision, const Contest *contest) {
    Ruling ruling = {ground_of_contest(decision, contest), contest->backers, contest->reference};
    bool is_valid = ruling_verdict(&ruling) == VERDICT_REJECTS_VALID;
    if (ruling.ground == GROUND_ACCEPTS_ALONE) {
        rule(decision, contest->backers, ruling.ground,
             contest->contesters & decision->of[contest->reference].redecode.accepting,
             contest->reference);
        rule(decision, decision->rejecters, GROUND_RIGHT_REJECTION, 0, contest->reference);
    } else if (is_valid)
        rule(decision, contest->contesters, ruling.ground, contest->backers, contest->reference);
    else
        rule(decision, contest->contesters | contest->backers, ruling.ground, contest->contesters,
             contest->reference);
    return is_valid;
}

/* Rules on the rejecters that lack the instruction, and returns the others. To lack it, it must
 * exist: on the word of an assembler, a strict decoder or the processor. */
static DecoderSet decide_gaps(Decision *decision, size_t reference) {
    bool is_vouched_for = (decision->of[reference].agreeing & decision->families->strict) ||
                          claimed(&decision->of[reference], CLAIM_RUNS);
    DecoderSet knowing = 0;
    FOR_EACH_DECODER (d, decision->rejecters) {
        SupportKind kind = decision->of[d].support.kind;
        Ground gap = kind == LACKS_EXTENSION ? GROUND_LACKS_EXTENSION : GROUND_LACKS_INSTRUCTION;
        if (decision->of[d].support.is_unproven && !is_vouched_for)
            gap = GROUND_READERS_UNDECIDED;
        if (kind == LACKS_EXTENSION || kind == LACKS_INSTRUCTION)
            rule(decision, only_decoder(d), gap, 0, reference);
        else
            knowing |= only_decoder(d);
    }
    return knowing;
}

static void decide_without_backers(Decision *decision, DecoderSet doubtful) {
    if (!doubtful) {
        bool someone_errs = ruled(decision, decision->evidence->readers, VERDICT_ACCEPTS_INVALID);
        rule(decision, decision->rejecters,
             someone_errs ? GROUND_RIGHT_REJECTION : GROUND_NOBODY_READS, 0, 0);
        return;
    }
    size_t best = evidence_best_reader(decision->evidence, doubtful);
    DecoderSet knowing = decide_gaps(decision, best);
    /* Readers may differ on the text just because the bytes are invalid, as on f2660ff138. */
    Contest contest = {best, doubtful, knowing};
    if (decision->rulings[best].ground == GROUND_TEXTS_UNDECIDED &&
        ground_of_contest(decision, &contest) == GROUND_ACCEPTS_ALONE) {
        decide_contest(decision, &contest);
        return;
    }
    Ground ground = decision->rulings[best].ground == GROUND_UNPREDICTABLE
                        ? GROUND_UNPREDICTABLE
                        : GROUND_READERS_UNDECIDED;
    FOR_EACH_DECODER (d, knowing) {
        Ground on_cpu = decision->of[d].lone_prefix ? GROUND_LENGTH_ON_CPU : GROUND_RUNS_ON_CPU;
        rule(decision, only_decoder(d), claimed(&decision->of[d], CLAIM_RUNS) ? on_cpu : ground,
             doubtful, best);
    }
}

void decide_rejections(Decision *decision) {
    if (!decision->rejecters)
        return;
    DecoderSet backers = ruled(decision, decision->readers, VERDICT_CORRECT);
    if (!backers) {
        decide_without_backers(decision,
                               ruled(decision, decision->evidence->readers, VERDICT_DISPUTED));
        return;
    }
    Contest contest = {.reference = evidence_best_reader(decision->evidence, backers),
                       .backers = backers};
    DecoderSet knowing = decide_gaps(decision, contest.reference);
    DecoderSet fragments = 0;
    FOR_EACH_DECODER (d, knowing) {
        fragments |= decision->of[d].lone_prefix ? only_decoder(d) : 0;
    }
    /* A lone prefix objects to nothing, so it takes no side in the contest. */
    contest.contesters = knowing & ~fragments;
    rule(decision, fragments, GROUND_READERS_UNDECIDED, backers, contest.reference);
    bool is_valid = !contest.contesters || decide_contest(decision, &contest);
    if (is_valid && is_backed(decision, &contest))
        rule(decision, fragments, GROUND_STOPS_AT_PREFIX, backers, contest.reference);
}
