#include "cause/witness.h"

enum { CLEARING_ROUNDS = 2 };

/* A hang is too slow to probe, and what blames nobody is not worth it. */
static bool is_probed(const Witness *witness) {
    Verdict verdict = witness->cause->best.verdict;
    return verdict_blames(verdict) && verdict != VERDICT_HANG;
}

static const Outcome *outcome_for(const Diagnoser *diagnoser, const Witness *witness,
                                  const Bytes *input) {
    return &outcomes_of(diagnoser, input)[witness->cause->decoder];
}

static bool shows_fault(const Diagnoser *diagnoser, const Witness *witness, const Bytes *input) {
    const Outcome *base = outcome_for(diagnoser, witness, &witness->input);
    const Outcome *outcome = outcome_for(diagnoser, witness, input);
    return fail_alike(outcome, base) &&
           (base->symptom.kind != SYMPTOM_STATED ||
            g_str_equal(outcome->symptom.phrase, base->symptom.phrase));
}

static bool can_stand_in(const Diagnoser *diagnoser, const Witness *witness, const Bytes *input) {
    const Outcome *base = outcome_for(diagnoser, witness, &witness->input);
    const Outcome *outcome = outcome_for(diagnoser, witness, input);
    return shows_fault(diagnoser, witness, input) && g_str_equal(outcome->stem, base->stem) &&
           g_str_equal(outcome->symptom.phrase, base->symptom.phrase) &&
           outcome->length == base->length && outcome->is_canonical >= base->is_canonical;
}

static void learn_flips(Diagnoser *diagnoser, const Witness *witnesses, size_t count) {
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
    outcomes_learn(diagnoser, inputs);
}

/* Clears more and more of the bits that can each be cleared alone. */
static void append_cleared(const Diagnoser *diagnoser, const Witness *witness, GArray *candidates) {
    Bytes cleared = witness->input;
    for (unsigned bit = 0; is_probed(witness) && bit < 8U * cleared.size; bit++) {
        Bytes flipped = bytes_flipped(witness->input, bit);
        if (bytes_bit(&cleared, bit) && can_stand_in(diagnoser, witness, &flipped)) {
            bytes_flip(&cleared, bit);
            g_array_append_val(candidates, cleared);
        }
    }
}

static void clear_bits(Diagnoser *diagnoser, Witness *witnesses, size_t count) {
    learn_flips(diagnoser, witnesses, count);
    g_autoptr(GArray) candidates = bytes_array_new();
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        append_cleared(diagnoser, &witnesses[i], candidates);
        starts[i + 1] = candidates->len;
    }
    outcomes_learn(diagnoser, candidates);
    for (size_t i = 0; i < count; i++) {
        size_t end = starts[i + 1];
        while (end > starts[i] &&
               !can_stand_in(diagnoser, &witnesses[i], bytes_at(candidates, end - 1)))
            end--;
        if (end > starts[i])
            witnesses[i].input = *bytes_at(candidates, end - 1);
    }
}

static JudgedBatch *judge_witnesses(Diagnoser *diagnoser, const Witness *witnesses, size_t count,
                                    Diagnosis **diagnoses) {
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        input_append(inputs, (Input){witnesses[i].input});
    JudgedBatch *judged = judge_inputs(diagnoser->judge, inputs);
    *diagnoses = diagnose(diagnoser, judged);
    return judged;
}

/* A witness must have its own cause's id. One that has not falls back on the shrunk finding, and
 * then on a finding as it was. Returns whether any fell back. */
static bool fall_back(Witness *witnesses, const JudgedBatch *judged, const Diagnosis *diagnoses) {
    bool changed = false;
    for (size_t i = 0; i < judged->count; i++) {
        const Cause *cause = witnesses[i].cause;
        Bytes *input = &witnesses[i].input;
        if (g_str_equal(diagnoses[i * judged->decoders + cause->decoder].id.text,
                        cause->best.id.text) ||
            bytes_equal(input, &cause->best.finding))
            continue;
        *input = bytes_equal(input, &cause->best.shrunk) ? cause->best.finding : cause->best.shrunk;
        changed = true;
    }
    return changed;
}

static void mark_trigger(const Diagnoser *diagnoser, Witness *witness) {
    witness->trigger.size = is_probed(witness) ? witness->input.size : 0;
    for (unsigned bit = 0; bit < 8U * witness->trigger.size; bit++) {
        Bytes flipped = bytes_flipped(witness->input, bit);
        bytes_set_bit(&witness->trigger, bit, !shows_fault(diagnoser, witness, &flipped));
    }
}

static void find_reference(const JudgedBatch *judged, size_t index, Witness *witness) {
    const Evidence *evidence = &judged->evidence[index];
    DecoderSet correct = judged_correct_readers(judged, index);
    DecoderSet readers = correct ? correct : evidence->readers;
    witness->reference = readers ? (int)evidence_best_reader(evidence, readers) : NO_REFERENCE;
}

static void label_witnesses(Diagnoser *diagnoser, Witness *witnesses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Witness *witness = &witnesses[i];
        if (witness->reference == NO_REFERENCE || !is_probed(witness))
            continue;
        witness->map.input = encoding_padded(&diagnoser->isa->encoding, witness->input);
        Labeller labeller = {.isa = diagnoser->isa,
                             .workers = &diagnoser->judge->workers,
                             .decoder = (size_t)witness->reference};
        label_bits(&labeller, &witness->map, 1);
    }
}

JudgedBatch *witnesses_prepare(Diagnoser *diagnoser, Witness *witnesses, size_t count,
                               Diagnosis **diagnoses) {
    diagnoser_tidy(diagnoser);
    for (size_t i = 0; i < count; i++)
        witnesses[i].input = witnesses[i].cause->best.shrunk;
    for (int round = 0; round < CLEARING_ROUNDS; round++)
        clear_bits(diagnoser, witnesses, count);
    JudgedBatch *judged = judge_witnesses(diagnoser, witnesses, count, diagnoses);
    while (fall_back(witnesses, judged, *diagnoses)) {
        judged_free(judged);
        g_free(*diagnoses);
        judged = judge_witnesses(diagnoser, witnesses, count, diagnoses);
    }
    learn_flips(diagnoser, witnesses, count);
    for (size_t i = 0; i < count; i++) {
        mark_trigger(diagnoser, &witnesses[i]);
        find_reference(judged, i, &witnesses[i]);
    }
    label_witnesses(diagnoser, witnesses, count);
    return judged;
}
