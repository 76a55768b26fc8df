/* The order of the rules: set aside answers that need no comparison, ask whether the encoding is
 * valid at all, settle its length, then its text, and last the rejections. */
#include "verdict/decide.h"

#include "verdict/trial.h"

bool outweigh(const Witnesses *witnesses, DecoderSet many, size_t one) {
    unsigned families = count_families(witnesses, many);
    if (has_decoder(witnesses->strict, one))
        return families >= 2 && (many & witnesses->strict);
    return families >= 3 || (families == 2 && (many & (witnesses->kin[one] | witnesses->strict)));
}

static void set_aside(Trial *trial, size_t reader, Ground ground, DecoderSet witnesses) {
    rule_on(trial, reader, ground, witnesses);
    trial->readers &= ~only_decoder(reader);
}

static DecoderSet readers_under(const Trial *trial, IsaRuleKind kind) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, trial->readers) {
        found |= falls_under(&trial->of[d], kind) ? only_decoder(d) : 0;
    }
    return found;
}

static DecoderSet readers_on_trip(const Trial *trial, Trip trip) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, trial->readers) {
        found |= took_trip(&trial->of[d], trip) ? only_decoder(d) : 0;
    }
    return found;
}

static DecoderSet readers_of_length(const Trial *trial, unsigned length) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, trial->readers) {
        found |= trial->of[d].answer.length == length ? only_decoder(d) : 0;
    }
    return found;
}

static void decide_failures(Trial *trial) {
    for (size_t d = 0; d < trial->witnesses->decoders; d++) {
        AnswerKind kind = trial->of[d].answer.kind;
        Ground failure = kind == ANSWER_CRASHED ? GROUND_CRASHED : GROUND_HUNG;
        rule_on(trial, d, answer_is_failure(&trial->of[d].answer) ? failure : GROUND_UNDECIDED, 0);
    }
}

static bool is_truncated(const Trial *trial, size_t reader) {
    const DecoderEvidence *own = &trial->of[reader];
    const Bytes *input = &trial->evidence->input;
    return own->answer.length > input->size || own->takes_more ||
           (own->rebuilt.size > input->size && bytes_start_with(&own->rebuilt, input));
}

static void decide_impossible_lengths(Trial *trial) {
    DecoderSet impossible = 0;
    FOR_EACH_DECODER (d, trial->readers) {
        unsigned length = trial->of[d].answer.length;
        if (is_truncated(trial, d) || length > MAX_BYTES ||
            !(trial->witnesses->lengths >> length & 1))
            impossible |= only_decoder(d);
    }
    DecoderSet sound = trial->readers & ~impossible;
    /* Against a rejection, only reassembly shows that a shorter instruction is there. */
    DecoderSet credible = 0;
    FOR_EACH_DECODER (d, sound) {
        credible |= trial->of[d].keeps_opcode || !trial->rejecters ? only_decoder(d) : 0;
    }
    FOR_EACH_DECODER (d, impossible) {
        /* Where others decode as many bytes, the text is at fault and not the length. */
        if (sound & readers_of_length(trial, trial->of[d].answer.length))
            continue;
        set_aside(trial, d, is_truncated(trial, d) ? GROUND_TRUNCATED : GROUND_IMPOSSIBLE_LENGTH,
                  0);
        if (credible) {
            size_t best = evidence_best_reader(trial->evidence, credible);
            rule(trial, only_decoder(d), GROUND_LENGTH_DIFFERS, trial->of[best].agreeing, best);
        }
    }
}

static void decide_variants(Trial *trial) {
    DecoderSet variants = readers_under(trial, RULE_VARIANT);
    DecoderSet fallbacks = readers_under(trial, RULE_FALLBACK);
    DecoderSet modern = trial->readers & ~variants & ~fallbacks;
    FOR_EACH_DECODER (d, variants | fallbacks) {
        DecoderSet differing = has_decoder(variants, d)
                                   ? (trial->readers & ~variants) | trial->rejecters
                                   : modern & ~trial->of[d].agreeing;
        if (differing)
            set_aside(trial, d, GROUND_OTHER_VARIANT, differing);
    }
}

static bool rule_invalid(Trial *trial, Ground ground, size_t cited) {
    rule(trial, trial->readers, ground, trial->rejecters, cited);
    rule(trial, trial->rejecters, GROUND_RIGHT_REJECTION, 0, cited);
    return true;
}

/* A text that breaks a rule of the ISA shows the encoding to be invalid, unless it is the text that
 * is wrong. A reader that hides the offending part accepts an invalid encoding all the same. */
static bool decide_forbidden(Trial *trial) {
    DecoderSet forbidden =
        readers_under(trial, RULE_INVALID) | readers_on_trip(trial, TRIP_FORBIDDEN);
    DecoderSet exact = readers_on_trip(trial, TRIP_EXACT);
    DecoderSet others = trial->readers & ~forbidden;
    if (!forbidden || (others & exact))
        return false;
    DecoderSet objectors = 0;
    FOR_EACH_DECODER (d, trial->rejecters) {
        objectors |= trial->of[d].lone_prefix ? 0 : only_decoder(d);
    }
    bool is_corroborated = objectors || !others || (forbidden & exact) ||
                           count_families(trial->witnesses, forbidden) >= 2;
    if (!is_corroborated)
        return false;
    rule_invalid(trial, GROUND_FORBIDDEN, evidence_best_reader(trial->evidence, forbidden));
    FOR_EACH_DECODER (d, forbidden) {
        trial->rulings[d].cited = d;
    }
    return true;
}

/* One reader may show two instructions as one where the ISA's convention joins them. */
static void decide_joined(Trial *trial) {
    DecoderSet parted = 0;
    FOR_EACH_DECODER (d, trial->readers) {
        parted |= trial->of[d].may_join ? only_decoder(d) : 0;
    }
    FOR_EACH_DECODER (d, parted ? trial->readers & ~parted : 0) {
        const DecoderEvidence *own = &trial->of[d];
        if (own->answer.length <= trial->of[first_decoder(parted)].answer.length)
            continue;
        Ground assembled = took_trip(own, TRIP_EXACT) ? GROUND_ROUND_TRIP : GROUND_EQUIVALENT;
        set_aside(trial, d, own->rebuilt.size ? assembled : GROUND_UNASSEMBLED, 0);
    }
}

/* The readers whose length reassembly bears out; none if it supports several or no length. */
static DecoderSet readers_of_right_length(const Trial *trial) {
    size_t best = evidence_best_reader(trial->evidence, trial->readers);
    DecoderSet same = readers_of_length(trial, trial->of[best].answer.length);
    DecoderSet rivals = trial->readers & ~same;
    DecoderSet exact = readers_on_trip(trial, TRIP_EXACT);
    if (!rivals || ((exact & same) && !(exact & rivals)))
        return same;
    if (!trial->of[best].rebuilt.size || (exact & rivals))
        return 0;
    FOR_EACH_DECODER (d, rivals) {
        if (!outweigh(trial->witnesses, same, d))
            return 0;
    }
    return same;
}

static void decide_lengths(Trial *trial) {
    if (trial->evidence->cpu == CPU_RUNS) {
        DecoderSet right = readers_of_length(trial, trial->evidence->cpu_length);
        FOR_EACH_DECODER (d, trial->readers & ~right) {
            set_aside(trial, d, GROUND_LENGTH_ON_CPU, right);
        }
        return;
    }
    DecoderSet right = readers_of_right_length(trial);
    size_t cited = evidence_best_reader(trial->evidence, right ? right : trial->readers);
    rule(trial, trial->readers & ~right, right ? GROUND_LENGTH_DIFFERS : GROUND_LENGTHS_UNDECIDED,
         right, cited);
    trial->readers = right;
}

static void decide_answers(Trial *trial) {
    decide_impossible_lengths(trial);
    decide_variants(trial);
    if (trial->evidence->cpu == CPU_REFUSES && trial->readers) {
        rule_invalid(trial, GROUND_REFUSED_BY_CPU, first_decoder(trial->readers));
        return;
    }
    if (decide_forbidden(trial))
        return;
    decide_joined(trial);
    if (trial->readers)
        decide_lengths(trial);
    if (trial->readers)
        decide_texts(trial);
    decide_rejections(trial);
}

void decide(const Witnesses *witnesses, const Evidence *evidence, Ruling *rulings) {
    Trial trial = {.witnesses = witnesses,
                   .evidence = evidence,
                   .of = evidence->of,
                   .rulings = rulings,
                   .readers = evidence_readers(evidence, witnesses->decoders),
                   .rejecters = evidence_rejecters(evidence, witnesses->decoders)};
    DecoderSet answering = trial.readers | trial.rejecters;
    DecoderSet ambiguous = readers_under(&trial, RULE_AMBIGUOUS);
    decide_failures(&trial);
    decide_answers(&trial);
    DecoderSet concerned = answering;
    FOR_EACH_DECODER (d, answering) {
        bool is_beyond_doubt = rulings[d].ground == GROUND_ROUND_TRIP && !has_decoder(ambiguous, d);
        if (is_beyond_doubt || rulings[d].ground == GROUND_LACKS_EXTENSION ||
            rulings[d].ground == GROUND_OTHER_VARIANT)
            concerned &= ~only_decoder(d);
    }
    if (ambiguous && ruled(&trial, concerned, VERDICT_CORRECT) != concerned)
        rule(&trial, concerned, GROUND_AMBIGUOUS, 0, first_decoder(ambiguous));
}
