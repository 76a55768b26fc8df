#include "cause/witness.h"

enum { CLEARING_ROUNDS = 2 };

/* A hang is too slow to probe, and what blames nobody is not worth it. */
static bool is_probed(const Witness *witness) {
    Verdict verdict = witness->cause->best.verdict;
    return verdict_blames(verdict) && verdict != VERDICT_HANG;
}

static const Outcome *outcome_for(const Clinic *clinic, const Witness *witness,
                                  const Bytes *input) {
    return &outcomes_of(clinic, input)[witness->cause->decoder];
}

static bool shows_fault(const Clinic *clinic, const Witness *witness, const Bytes *input) {
    const Outcome *base = outcome_for(clinic, witness, &witness->input);
    const Outcome *outcome = outcome_for(clinic, witness, input);
    return fail_alike(outcome, base) &&
           (base->symptom.kind != SYMPTOM_STATED ||
            g_str_equal(outcome->symptom.phrase, base->symptom.phrase));
}

static bool can_stand_in(const Clinic *clinic, const Witness *witness, const Bytes *input) {
    const Outcome *base = outcome_for(clinic, witness, &witness->input);
    const Outcome *outcome = outcome_for(clinic, witness, input);
    return shows_fault(clinic, witness, input) && g_str_equal(outcome->stem, base->stem) &&
           g_str_equal(outcome->symptom.phrase, base->symptom.phrase) &&
           outcome->length == base->length && outcome->is_canonical >= base->is_canonical;
}

static void learn_flips(Clinic *clinic, const Witness *witnesses, size_t count) {
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < count; i++) {
        if (!is_probed(&witnesses[i]))
            continue;
        g_array_append_val(inputs, witnesses[i].input);
        for (unsigned bit = 0; bit < 8U * witnesses[i].input.size; bit++) {
            Bytes flipped = bytes_flipped(witnesses[i].input, bit);
            g_array_append_val(inputs, flipped);
        }
    }
    outcomes_learn(clinic, inputs);
}

/* Clears more and more of the bits that can each be cleared alone. */
static void append_cleared(const Clinic *clinic, const Witness *witness, GArray *candidates) {
    Bytes cleared = witness->input;
    for (unsigned bit = 0; is_probed(witness) && bit < 8U * cleared.size; bit++) {
        Bytes flipped = bytes_flipped(witness->input, bit);
        if (bytes_bit(&cleared, bit) && can_stand_in(clinic, witness, &flipped)) {
            bytes_flip(&cleared, bit);
            g_array_append_val(candidates, cleared);
        }
    }
}

static void clear_bits(Clinic *clinic, Witness *witnesses, size_t count) {
    learn_flips(clinic, witnesses, count);
    g_autoptr(GArray) candidates = bytes_array_new();
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        append_cleared(clinic, &witnesses[i], candidates);
        starts[i + 1] = candidates->len;
    }
    outcomes_learn(clinic, candidates);
    for (size_t i = 0; i < count; i++) {
        size_t end = starts[i + 1];
        while (end > starts[i] &&
               !can_stand_in(clinic, &witnesses[i], bytes_at(candidates, end - 1)))
            end--;
        if (end > starts[i])
            witnesses[i].input = *bytes_at(candidates, end - 1);
    }
}

static Docket *judge_witnesses(Clinic *clinic, const Witness *witnesses, size_t count,
                               Diagnosis **diagnoses) {
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < count; i++)
        g_array_append_val(inputs, witnesses[i].input);
    Docket *docket = judge_inputs(clinic->judge, inputs);
    *diagnoses = diagnose(clinic, docket);
    return docket;
}

/* A witness must have its own cause's id. One that has not falls back on the shrunk finding, and
 * then on a finding as it was. Returns whether any fell back. */
static bool fall_back(Witness *witnesses, const Docket *docket, const Diagnosis *diagnoses) {
    bool changed = false;
    for (size_t i = 0; i < docket->count; i++) {
        const Cause *cause = witnesses[i].cause;
        Bytes *input = &witnesses[i].input;
        if (g_str_equal(diagnoses[i * docket->decoders + cause->decoder].id.text,
                        cause->best.id.text) ||
            bytes_equal(input, &cause->best.finding))
            continue;
        *input = bytes_equal(input, &cause->best.shrunk) ? cause->best.finding : cause->best.shrunk;
        changed = true;
    }
    return changed;
}

static void mark_trigger(const Clinic *clinic, Witness *witness) {
    witness->trigger.size = is_probed(witness) ? witness->input.size : 0;
    for (unsigned bit = 0; bit < 8U * witness->trigger.size; bit++) {
        Bytes flipped = bytes_flipped(witness->input, bit);
        bytes_set_bit(&witness->trigger, bit, !shows_fault(clinic, witness, &flipped));
    }
}

static void find_guide(const Docket *docket, size_t index, Witness *witness) {
    const Evidence *evidence = &docket->evidence[index];
    DecoderSet correct = docket_correct_readers(docket, index);
    DecoderSet readers = correct ? correct : evidence_readers(evidence, docket->decoders);
    witness->guide = readers ? (int)evidence_best_reader(evidence, readers) : NO_GUIDE;
}

static void label_witnesses(Clinic *clinic, Witness *witnesses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Witness *witness = &witnesses[i];
        if (witness->guide == NO_GUIDE || !is_probed(witness))
            continue;
        witness->map.input = isa_padded(clinic->isa, witness->input);
        Labeller labeller = {
            .isa = clinic->isa, .panel = &clinic->judge->panel, .decoder = (size_t)witness->guide};
        label_bits(&labeller, &witness->map, 1);
    }
}

Docket *witnesses_prepare(Clinic *clinic, Witness *witnesses, size_t count, Diagnosis **diagnoses) {
    clinic_tidy(clinic);
    for (size_t i = 0; i < count; i++)
        witnesses[i].input = witnesses[i].cause->best.shrunk;
    for (int round = 0; round < CLEARING_ROUNDS; round++)
        clear_bits(clinic, witnesses, count);
    Docket *docket = judge_witnesses(clinic, witnesses, count, diagnoses);
    while (fall_back(witnesses, docket, *diagnoses)) {
        docket_free(docket);
        g_free(*diagnoses);
        docket = judge_witnesses(clinic, witnesses, count, diagnoses);
    }
    learn_flips(clinic, witnesses, count);
    for (size_t i = 0; i < count; i++) {
        mark_trigger(clinic, &witnesses[i]);
        find_guide(docket, i, &witnesses[i]);
    }
    label_witnesses(clinic, witnesses, count);
    return docket;
}
