/* The order of the rules: set aside answers that need no comparison, ask whether the encoding is
 * valid at all, settle its length, then its text, and last the rejections. */
#include "verdict/decide.h"

#include "verdict/decision.h"

static void set_aside(Decision *decision, size_t reader, Ground ground, DecoderSet references) {
    rule_on(decision, reader, ground, references);
    decision->readers &= ~only_decoder(reader);
}

static DecoderSet readers_claimed(const Decision *decision, ClaimKind kind) {
    return evidence_claiming(decision->evidence, decision->readers, kind);
}

static DecoderSet readers_of_length(const Decision *decision, unsigned length) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, decision->readers) {
        found |= decision->of[d].answer.length == length ? only_decoder(d) : 0;
    }
    return found;
}

static void decide_failures(Decision *decision) {
    static const Ground grounds[] = {[ANSWER_CRASHED] = GROUND_CRASHED,
                                     [ANSWER_HUNG] = GROUND_HUNG,
                                     [ANSWER_NOT_ASKED] = GROUND_NOT_ASKED};
    for (size_t d = 0; d < decision->families->decoders; d++)
        rule_on(decision, d, grounds[decision->of[d].answer.kind], 0);
}

static bool is_truncated(const Decision *decision, size_t reader) {
    const DecoderEvidence *own = &decision->of[reader];
    const Bytes *input = &decision->evidence->input.bytes;
    return own->answer.length > input->size || own->takes_more ||
           (own->reassembled.size > input->size && bytes_start_with(&own->reassembled, input));
}

static void decide_impossible_lengths(Decision *decision) {
    DecoderSet impossible = 0;
    FOR_EACH_DECODER (d, decision->readers) {
        unsigned length = decision->of[d].answer.length;
        if (is_truncated(decision, d) || length > MAX_BYTES ||
            !(decision->families->lengths >> length & 1))
            impossible |= only_decoder(d);
    }
    DecoderSet sound = decision->readers & ~impossible;
    /* Against a rejection, only reassembly shows that a shorter instruction is there. */
    DecoderSet credible = 0;
    FOR_EACH_DECODER (d, sound) {
        credible |= decision->of[d].keeps_opcode || !decision->rejecters ? only_decoder(d) : 0;
    }
    FOR_EACH_DECODER (d, impossible) {
        /* Where others decode as many bytes, the text is at fault and not the length. */
        if (sound & readers_of_length(decision, decision->of[d].answer.length))
            continue;
        set_aside(decision, d,
                  is_truncated(decision, d) ? GROUND_TRUNCATED : GROUND_IMPOSSIBLE_LENGTH, 0);
        if (credible) {
            size_t best = evidence_best_reader(decision->evidence, credible);
            rule(decision, only_decoder(d), GROUND_LENGTH_DIFFERS, decision->of[best].agreeing,
                 best);
        }
    }
}

static void decide_variants(Decision *decision) {
    DecoderSet variants = readers_claimed(decision, CLAIM_VARIANT);
    DecoderSet fallbacks = readers_claimed(decision, CLAIM_FALLBACK);
    DecoderSet modern = decision->readers & ~variants & ~fallbacks;
    FOR_EACH_DECODER (d, variants | fallbacks) {
        DecoderSet differing = has_decoder(variants, d)
                                   ? (decision->readers & ~variants) | decision->rejecters
                                   : modern & ~decision->of[d].agreeing;
        if (differing)
            set_aside(decision, d, GROUND_OTHER_VARIANT, differing);
    }
}

static bool rule_invalid(Decision *decision, Ground ground, size_t cited) {
    rule(decision, decision->readers, ground, decision->rejecters, cited);
    rule(decision, decision->rejecters, GROUND_RIGHT_REJECTION, 0, cited);
    return true;
}

/* A text that breaks a rule of the ISA shows the encoding to be invalid, unless it is the text that
 * is wrong, as a round trip or a strict decoder shows. Any other reader that hides the offending
 * part accepts an invalid encoding all the same. */
static bool decide_forbidden(Decision *decision) {
    DecoderSet forbidden = readers_claimed(decision, CLAIM_FORBIDDEN);
    DecoderSet exact = readers_claimed(decision, CLAIM_SAME_BYTES);
    DecoderSet others = decision->readers & ~forbidden;
    if (!forbidden || (others & (exact | decision->families->strict)))
        return false;
    DecoderSet objectors = 0;
    FOR_EACH_DECODER (d, decision->rejecters) {
        objectors |= decision->of[d].lone_prefix ? 0 : only_decoder(d);
    }
    bool is_corroborated = objectors || !others || (forbidden & exact) ||
                           are_corroborated(decision->families, forbidden);
    if (!is_corroborated)
        return false;
    rule_invalid(decision, GROUND_FORBIDDEN, evidence_best_reader(decision->evidence, forbidden));
    FOR_EACH_DECODER (d, forbidden) {
        decision->rulings[d].cited = d;
    }
    return true;
}

/* One reader may show two instructions as one where the ISA's convention joins them. */
static void decide_joined(Decision *decision) {
    unsigned parted = UINT_MAX;
    FOR_EACH_DECODER (d, decision->readers) {
        parted = decision->of[d].may_join ? MIN(parted, decision->of[d].answer.length) : parted;
    }
    FOR_EACH_DECODER (d, decision->readers) {
        const DecoderEvidence *own = &decision->of[d];
        Ground assembled = round_trips(own) ? GROUND_ROUND_TRIP : GROUND_EQUIVALENT;
        if (!own->may_join && own->answer.length > parted)
            set_aside(decision, d, own->reassembled.size ? assembled : GROUND_UNASSEMBLED, 0);
    }
}

/* The readers whose length reassembly bears out; none if it supports several or no length. */
static DecoderSet readers_of_right_length(const Decision *decision) {
    size_t best = evidence_best_reader(decision->evidence, decision->readers);
    DecoderSet same = readers_of_length(decision, decision->of[best].answer.length);
    DecoderSet rivals = decision->readers & ~same;
    DecoderSet exact = readers_claimed(decision, CLAIM_SAME_BYTES);
    if (!rivals || ((exact & same) && !(exact & rivals)))
        return same;
    bool prevails = decision->of[best].reassembled.size && !(exact & rivals) &&
                    outvotes(decision, same, rivals);
    return prevails ? same : 0;
}

static void decide_lengths(Decision *decision) {
    const Claim *run = &decision->of[first_decoder(decision->readers)].claims[ORACLE_PROCESSOR];
    if (run->kind == CLAIM_RUNS) {
        DecoderSet right = readers_of_length(decision, run->length);
        FOR_EACH_DECODER (d, decision->readers & ~right) {
            set_aside(decision, d, GROUND_LENGTH_ON_CPU, right);
        }
        return;
    }
    DecoderSet right = readers_of_right_length(decision);
    size_t cited = evidence_best_reader(decision->evidence, right ? right : decision->readers);
    rule(decision, decision->readers & ~right,
         right ? GROUND_LENGTH_DIFFERS : GROUND_LENGTHS_UNDECIDED, right, cited);
    decision->readers = right;
}

static void decide_answers(Decision *decision) {
    decide_impossible_lengths(decision);
    decide_variants(decision);
    DecoderSet wrong = readers_claimed(decision, CLAIM_WRONG);
    FOR_EACH_DECODER (d, wrong) {
        set_aside(decision, d, GROUND_WRONG_BY_RULE, decision->readers & ~wrong);
    }
    if (readers_claimed(decision, CLAIM_TRAPS)) {
        rule_invalid(decision, GROUND_REFUSED_BY_CPU,
                     evidence_best_reader(decision->evidence, decision->readers));
        return;
    }
    if (decide_forbidden(decision))
        return;
    decide_joined(decision);
    if (decision->readers)
        decide_lengths(decision);
    if (decision->readers)
        decide_texts(decision);
    decide_rejections(decision);
}

/* A decoder may accept or reject what is unpredictable, and one that says so may show what it
 * likes. The ISA's rules still count, and so do the assemblers: they produce ldtrb w0,[x0],
 * 00084038, which LLVM marks. */
static void decide_soft_failures(Decision *decision) {
    DecoderSet marking = decision->evidence->marking;
    FOR_EACH_DECODER (d, marking & decision->readers) {
        const Claim *claims = decision->of[d].claims;
        if (claims[ORACLE_GNU_AS].kind == CLAIM_SAME_BYTES &&
            claims[ORACLE_LLVM_MC].kind == CLAIM_SAME_BYTES &&
            !claimed(&decision->of[d], CLAIM_FORBIDDEN)) {
            rule_on(decision, d, GROUND_NEEDLESS_SOFT_FAILURE, 0);
            marking &= ~only_decoder(d);
        }
    }
    DecoderSet all = marking ? decision->evidence->readers | decision->rejecters : 0;
    FOR_EACH_DECODER (d, all) {
        const Ruling *ruling = &decision->rulings[d];
        Verdict verdict = ruling_verdict(ruling);
        bool is_open = ruling->ground == GROUND_NOBODY_ASSEMBLES ||
                       ruling->ground == GROUND_ACCEPTS_ALONE || verdict == VERDICT_REJECTS_VALID ||
                       (verdict == VERDICT_DISPUTED && ruling->ground != GROUND_UNPREDICTABLE) ||
                       (verdict == VERDICT_WRONG_TEXT && has_decoder(marking, d) &&
                        ruling->ground != GROUND_WRONG_BY_RULE);
        if (is_open)
            rule(decision, only_decoder(d), GROUND_SOFT_FAILURE, marking,
                 evidence_best_reader(decision->evidence, marking));
    }
}

void decide(const Families *families, const Evidence *evidence, Ruling *rulings) {
    Decision decision = {.families = families,
                         .evidence = evidence,
                         .of = evidence->of,
                         .rulings = rulings,
                         .readers = evidence->readers,
                         .rejecters = evidence->rejecters};
    DecoderSet answering = decision.readers | decision.rejecters;
    DecoderSet ambiguous = readers_claimed(&decision, CLAIM_AMBIGUOUS);
    decide_failures(&decision);
    decide_answers(&decision);
    decide_soft_failures(&decision);
    DecoderSet concerned = answering;
    FOR_EACH_DECODER (d, answering) {
        bool is_beyond_doubt = rulings[d].ground == GROUND_ROUND_TRIP && !has_decoder(ambiguous, d);
        if (is_beyond_doubt || rulings[d].ground == GROUND_LACKS_EXTENSION ||
            rulings[d].ground == GROUND_OTHER_VARIANT || rulings[d].ground == GROUND_WRONG_BY_RULE)
            concerned &= ~only_decoder(d);
    }
    if (ambiguous && ruled(&decision, concerned, VERDICT_CORRECT) != concerned)
        rule(&decision, concerned, GROUND_AMBIGUOUS, 0, evidence_best_reader(evidence, ambiguous));
}
