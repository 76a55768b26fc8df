/* Whether a rejection is right, a gap in support, or a bug. */
#include "verdict/trial.h"

/* The case for an encoding's validity, against the rejecters that know its instruction. */
typedef struct {
    size_t model; /* the reader with the best text */
    DecoderSet backers;
    DecoderSet contesters;
} Contest;

/* Where one assembler gives the input, another that gives other bytes is no support. */
static bool supports(const DecoderEvidence *own, AssemblerKind kind) {
    return own->trips[kind] == (took_trip(own, TRIP_EXACT) ? TRIP_EXACT : TRIP_OTHER);
}

/* An assembler counts as a family of its own unless a backer shares its tables. */
static unsigned backing_families(const Trial *trial, const Contest *contest) {
    unsigned families = count_families(trial->witnesses, contest->backers);
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        families += supports(&trial->of[contest->model], kind) &&
                    !(trial->witnesses->assembler_kin[kind] & contest->backers);
    return families;
}

/* Strict rejecters that neither a strict reader nor their own assembler contradicts. */
static DecoderSet unanswered_strict(const Trial *trial, const Contest *contest) {
    const Witnesses *witnesses = trial->witnesses;
    DecoderSet strict =
        contest->backers & witnesses->strict ? 0 : contest->contesters & witnesses->strict;
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (trial->of[contest->model].trips[kind] == TRIP_EXACT)
            strict &= ~witnesses->assembler_kin[kind];
    return strict;
}

static bool stands_alone(const Trial *trial, const Contest *contest) {
    const Witnesses *witnesses = trial->witnesses;
    if (witnesses->spare_bits_count ||
        (trial->of[contest->model].misread_rebuilt & contest->contesters) ||
        count_families(witnesses, contest->contesters) > 1)
        return false;
    unsigned families = count_families(witnesses, contest->backers);
    FOR_EACH_DECODER (d, contest->contesters) {
        bool is_answered = families >= 3 || (contest->backers & witnesses->kin[d]);
        if (!is_answered || !outweigh(witnesses, contest->backers, d))
            return false;
    }
    return true;
}

/* One lenient family accepts what two families refuse, and more than their number speaks for them:
 * one checks strictly, or is the reader's own, or the ISA makes stray bits invalid. A strict
 * relative does not count, since it also rejects what is only unpredictable. */
static bool accepts_alone(const Trial *trial, const Contest *contest) {
    const Witnesses *witnesses = trial->witnesses;
    DecoderSet objectors = contest->contesters & trial->of[contest->model].accept_rebuilt;
    DecoderSet readers = evidence_readers(trial->evidence, witnesses->decoders);
    return !falls_under(&trial->of[contest->model], RULE_FALLBACK) &&
           count_families(witnesses, readers) == 1 && !(readers & witnesses->strict) &&
           count_families(witnesses, objectors) >= 2 &&
           (witnesses->spare_bits_count ||
            (objectors & (witnesses->strict ^ witnesses->kin[contest->model])));
}

static Ground ground_of_contest(const Trial *trial, const Contest *contest) {
    const DecoderEvidence *model = &trial->of[contest->model];
    if (trial->evidence->cpu == CPU_RUNS)
        return GROUND_RUNS_ON_CPU;
    if (took_trip(model, TRIP_DOUBTED))
        return GROUND_UNPREDICTABLE;
    /* If all reject the assembler's encoding too, the input's oddity is not what they object to. */
    if (!took_trip(model, TRIP_EXACT) &&
        ((model->accept_rebuilt | model->misread_rebuilt) & contest->contesters)) {
        if (accepts_alone(trial, contest))
            return GROUND_ACCEPTS_ALONE;
        return stands_alone(trial, contest) ? GROUND_REJECTS_ALONE : GROUND_NOT_CANONICAL;
    }
    if (unanswered_strict(trial, contest))
        return GROUND_STRICT_REJECTION;
    return backing_families(trial, contest) >= 2 ? GROUND_REJECTS_ASSEMBLED : GROUND_ONE_FAMILY;
}

/* Returns whether the encoding stands as valid. */
static bool decide_contest(Trial *trial, const Contest *contest) {
    Ruling ruling = {ground_of_contest(trial, contest), contest->backers, contest->model};
    bool is_valid = ruling_verdict(&ruling) == VERDICT_REJECTS_VALID;
    if (ruling.ground == GROUND_ACCEPTS_ALONE) {
        rule(trial, contest->backers, ruling.ground,
             contest->contesters & trial->of[contest->model].accept_rebuilt, contest->model);
        rule(trial, trial->rejecters, GROUND_RIGHT_REJECTION, 0, contest->model);
    } else if (is_valid)
        rule(trial, contest->contesters, ruling.ground, contest->backers, contest->model);
    else
        rule(trial, contest->contesters | contest->backers, ruling.ground, contest->contesters,
             contest->model);
    return is_valid;
}

/* Rules on the rejecters that lack the instruction, and returns the others. */
static DecoderSet decide_gaps(Trial *trial, size_t model) {
    DecoderSet knowing = 0;
    FOR_EACH_DECODER (d, trial->rejecters) {
        AcquaintanceKind kind = trial->of[d].acquaintance.kind;
        Ground gap = kind == LACKS_EXTENSION ? GROUND_LACKS_EXTENSION : GROUND_LACKS_INSTRUCTION;
        if (kind == LACKS_EXTENSION || kind == LACKS_INSTRUCTION)
            rule(trial, only_decoder(d), gap, 0, model);
        else
            knowing |= only_decoder(d);
    }
    return knowing;
}

static void decide_without_backers(Trial *trial, DecoderSet doubtful) {
    if (!doubtful) {
        bool someone_errs =
            ruled(trial, all_decoders(trial->witnesses->decoders), VERDICT_ACCEPTS_INVALID);
        rule(trial, trial->rejecters, someone_errs ? GROUND_RIGHT_REJECTION : GROUND_NOBODY_READS,
             0, 0);
        return;
    }
    size_t model = evidence_best_reader(trial->evidence, doubtful);
    DecoderSet knowing = decide_gaps(trial, model);
    Ground ground = trial->rulings[model].ground == GROUND_UNPREDICTABLE ? GROUND_UNPREDICTABLE
                                                                         : GROUND_READERS_UNDECIDED;
    FOR_EACH_DECODER (d, knowing) {
        Ground on_cpu = trial->of[d].lone_prefix ? GROUND_LENGTH_ON_CPU : GROUND_RUNS_ON_CPU;
        rule(trial, only_decoder(d), trial->evidence->cpu == CPU_RUNS ? on_cpu : ground, doubtful,
             model);
    }
}

void decide_rejections(Trial *trial) {
    if (!trial->rejecters)
        return;
    DecoderSet backers = ruled(trial, trial->readers, VERDICT_CORRECT);
    if (!backers) {
        DecoderSet readers = evidence_readers(trial->evidence, trial->witnesses->decoders);
        decide_without_backers(trial, ruled(trial, readers, VERDICT_DISPUTED));
        return;
    }
    Contest contest = {.model = evidence_best_reader(trial->evidence, backers), .backers = backers};
    DecoderSet knowing = decide_gaps(trial, contest.model);
    DecoderSet fragments = 0;
    FOR_EACH_DECODER (d, knowing) {
        fragments |= trial->of[d].lone_prefix ? only_decoder(d) : 0;
    }
    /* A lone prefix objects to nothing, so it takes no side in the contest. */
    contest.contesters = knowing & ~fragments;
    rule(trial, fragments, GROUND_READERS_UNDECIDED, backers, contest.model);
    bool is_valid = !contest.contesters || decide_contest(trial, &contest);
    bool is_shown = backing_families(trial, &contest) >= 2 || trial->evidence->cpu == CPU_RUNS;
    if (is_valid && is_shown)
        rule(trial, fragments, GROUND_STOPS_AT_PREFIX, backers, contest.model);
}
