/* Which texts are right, among readers that agree on the length. */
#include "verdict/trial.h"

static bool is_forbidden(const DecoderEvidence *own) {
    return falls_under(own, RULE_INVALID) || took_trip(own, TRIP_FORBIDDEN);
}

/* One assembler may take nonsense that the other refuses. Such a text stands only until the readers
 * whose texts nobody refuses outweigh it. */
static DecoderSet assembling_readers(const Trial *trial) {
    DecoderSet assembling = 0;
    DecoderSet unrefused = 0;
    FOR_EACH_DECODER (d, trial->readers) {
        const DecoderEvidence *own = &trial->of[d];
        assembling |= own->rebuilt.size && !is_forbidden(own) ? only_decoder(d) : 0;
        unrefused |= took_trip(own, TRIP_REFUSED) ? 0 : only_decoder(d);
    }
    unrefused &= assembling;
    FOR_EACH_DECODER (d, assembling & ~unrefused) {
        bool objects_to_all = true;
        FOR_EACH_DECODER (other, unrefused) {
            objects_to_all &=
                has_decoder(trial->of[other].tell_rebuilt & ~trial->of[other].agreeing, d);
        }
        if (objects_to_all && outweigh(trial->witnesses, unrefused, d))
            assembling &= ~only_decoder(d);
    }
    return assembling;
}

/* Readers with a meaningful text of their own, to which this reader's rebuilt bytes are another
 * instruction than the input. */
static DecoderSet objectors_to(const Trial *trial, size_t reader) {
    const DecoderEvidence *own = &trial->of[reader];
    return trial->assembling & own->tell_rebuilt & ~own->agreeing;
}

/* One assembler gives the input; the other gives bytes that even this reader reads otherwise. */
static bool assemblers_conflict(const Trial *trial, size_t reader) {
    const DecoderEvidence *own = &trial->of[reader];
    return took_trip(own, TRIP_EXACT) && has_decoder(own->tell_rebuilt, reader) &&
           objectors_to(trial, reader);
}

static DecoderSet doubters_of(const Trial *trial, size_t reader) {
    return trial->assembling & trial->of[reader].doubt_rebuilt;
}

/* With no round trip, one family's texts need more than that another's objection is unproven. */
static bool stand_on_one_word(const Trial *trial, DecoderSet unopposed) {
    bool are_doubted = count_families(trial->witnesses, unopposed) == 1;
    FOR_EACH_DECODER (d, unopposed) {
        are_doubted &= !took_trip(&trial->of[d], TRIP_EXACT) &&
                       (doubters_of(trial, d) & ~trial->witnesses->kin[d]);
    }
    return are_doubted;
}

static DecoderSet confirm_texts(Trial *trial) {
    DecoderSet unopposed = 0;
    FOR_EACH_DECODER (d, trial->assembling) {
        bool is_opposed = took_trip(&trial->of[d], TRIP_EXACT) ? assemblers_conflict(trial, d)
                                                               : objectors_to(trial, d) != 0;
        unopposed |= is_opposed ? 0 : only_decoder(d);
    }
    if (stand_on_one_word(trial, unopposed))
        return 0;
    FOR_EACH_DECODER (d, unopposed) {
        rule_on(trial, d,
                took_trip(&trial->of[d], TRIP_EXACT) ? GROUND_ROUND_TRIP : GROUND_EQUIVALENT, 0);
    }
    return unopposed;
}

/* Readers to which this one's text is as good as their own, and theirs to it. */
static DecoderSet allies_of(const Trial *trial, size_t reader) {
    DecoderSet allies = 0;
    FOR_EACH_DECODER (d, trial->assembling & ~objectors_to(trial, reader)) {
        allies |= has_decoder(objectors_to(trial, d), reader) ? 0 : only_decoder(d);
    }
    return allies;
}

/* Two families outweigh any one decoder if only their text gives back the bytes after the prefixes.
 */
static bool prevail(const Trial *trial, DecoderSet side, size_t reader, size_t objector) {
    return outweigh(trial->witnesses, side, objector) ||
           (count_families(trial->witnesses, side) >= 2 && trial->of[reader].keeps_opcode &&
            !trial->of[objector].keeps_opcode);
}

/* When no text gives the input back, each side may object to the other's. */
static DecoderSet break_standoff(Trial *trial) {
    FOR_EACH_DECODER (d, trial->readers) {
        DecoderSet objectors = objectors_to(trial, d);
        DecoderSet side = allies_of(trial, d);
        bool wins =
            has_decoder(trial->assembling, d) && count_families(trial->witnesses, objectors) == 1;
        FOR_EACH_DECODER (objector, objectors) {
            /* An ally to which both sides' bytes look alike has not seen the difference. */
            wins = wins && prevail(trial, side & objectors_to(trial, objector), d, objector);
        }
        if (!wins)
            continue;
        FOR_EACH_DECODER (ally, side) {
            rule_on(trial, ally, GROUND_EQUIVALENT, 0);
        }
        return side;
    }
    return 0;
}

static void decide_assembled(Trial *trial, size_t reader, DecoderSet confirmed) {
    DecoderSet objectors = objectors_to(trial, reader);
    if ((objectors & confirmed) && !took_trip(&trial->of[reader], TRIP_EXACT))
        rule_on(trial, reader, GROUND_TEXT_OF_OTHER_BYTES, objectors & confirmed);
    else
        rule_on(trial, reader, GROUND_TEXTS_UNDECIDED,
                objectors ? objectors : doubters_of(trial, reader));
}

/* Whether a refusal speaks against the text, and not just of an assembler that is too old. The
 * assembler that shares a decoder's tables must have had its say. */
static bool refusal_counts(const Trial *trial, size_t reader) {
    const DecoderEvidence *own = &trial->of[reader];
    if (is_forbidden(own))
        return true;
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (has_decoder(trial->witnesses->assembler_kin[kind], reader) &&
            own->trips[kind] == TRIP_NOT_ASKED)
            return false;
    return took_trip(own, TRIP_REFUSED);
}

static void decide_challenged(Trial *trial, size_t reader, DecoderSet confirmed) {
    bool is_wrong = refusal_counts(trial, reader) || outweigh(trial->witnesses, confirmed, reader);
    rule_on(trial, reader, is_wrong ? GROUND_TEXT_REFUSED : GROUND_UNASSEMBLED, confirmed);
}

static DecoderSet rejecters_that_know(const Trial *trial) {
    DecoderSet knowing = 0;
    FOR_EACH_DECODER (d, trial->rejecters) {
        knowing |= trial->of[d].acquaintance.kind == KNOWS_INSTRUCTION ? only_decoder(d) : 0;
    }
    return knowing;
}

/* No reader's text is confirmed, and this one does not assemble. */
static void decide_unassembled(Trial *trial, size_t reader) {
    const DecoderEvidence *own = &trial->of[reader];
    const Witnesses *witnesses = trial->witnesses;
    DecoderSet knowing = rejecters_that_know(trial);
    bool unanimous = !(trial->readers & ~own->agreeing);
    bool one_family = !(trial->readers & ~witnesses->kin[reader]);
    bool both_refuse =
        own->trips[ASSEMBLER_GNU] >= TRIP_REFUSED && own->trips[ASSEMBLER_LLVM] >= TRIP_REFUSED;
    bool is_strict = has_decoder(witnesses->strict, reader);
    bool is_opposed =
        (knowing & ~witnesses->kin[reader]) || count_families(witnesses, trial->rejecters) >= 2;
    if (both_refuse && one_family && !is_strict && is_opposed && trial->evidence->cpu != CPU_RUNS)
        rule_on(trial, reader, GROUND_NOBODY_ASSEMBLES, trial->rejecters);
    else if (both_refuse && one_family && !trial->rejecters)
        rule_on(trial, reader, GROUND_TEXT_REFUSED_ALONE, 0);
    else if (unanimous && !refusal_counts(trial, reader) && !knowing)
        rule_on(trial, reader, GROUND_UNCONTRADICTED, 0);
    else
        rule_on(trial, reader, GROUND_UNASSEMBLED, 0);
}

void decide_texts(Trial *trial) {
    trial->assembling = assembling_readers(trial);
    DecoderSet confirmed = confirm_texts(trial);
    if (!confirmed)
        confirmed = break_standoff(trial);
    FOR_EACH_DECODER (d, trial->readers & ~confirmed) {
        if (has_decoder(trial->assembling, d))
            decide_assembled(trial, d, confirmed);
        else if (took_trip(&trial->of[d], TRIP_DOUBTED))
            rule_on(trial, d, GROUND_UNPREDICTABLE, 0);
        else if (confirmed)
            decide_challenged(trial, d, confirmed);
        else
            decide_unassembled(trial, d);
    }
    /* A text that only seemed equivalent is no better than a rival that could not be checked. */
    DecoderSet doubtful = ruled(trial, trial->readers, VERDICT_DISPUTED);
    FOR_EACH_DECODER (d, confirmed) {
        DecoderSet rivals = doubtful & trial->of[d].tell_rebuilt & ~trial->of[d].agreeing;
        if (rivals && !took_trip(&trial->of[d], TRIP_EXACT))
            rule_on(trial, d, GROUND_TEXTS_UNDECIDED, rivals);
    }
}
