#include "cause/witness.h"

#include "cause/outcome.h"

#include <string.h>

enum { CLEARING_ROUNDS = 2 };

/* A hang is too slow to probe, and what blames nobody is not worth it. Outcomes know no details. */
static bool is_probed(const Witness *witness) {
    Verdict verdict = witness->cause->best.key.verdict;
    return verdict_blames(verdict) && verdict != VERDICT_HANG && verdict != VERDICT_WRONG_DETAILS;
}

static const Outcome *outcome_for(const Diagnoser *diagnoser, const Witness *witness, Bytes bytes) {
    Input input = input_with(&witness->input, bytes);
    return &outcomes_of(diagnoser, &input)[witness->cause->decoder];
}

static bool shows_fault(const Diagnoser *diagnoser, const Witness *witness, Bytes bytes) {
    const Outcome *base = outcome_for(diagnoser, witness, witness->input.bytes);
    const Outcome *outcome = outcome_for(diagnoser, witness, bytes);
    const Symptom *symptom = &base->difference.symptom;
    return outcome->verdict == base->verdict && outcome->difference.symptom.kind == symptom->kind &&
           (symptom->kind != SYMPTOM_OF_GROUND ||
            memcmp(&outcome->difference.symptom, symptom, sizeof *symptom) == 0);
}

static bool can_stand_in(const Diagnoser *diagnoser, const Witness *witness, Bytes bytes) {
    const Outcome *base = outcome_for(diagnoser, witness, witness->input.bytes);
    const Outcome *outcome = outcome_for(diagnoser, witness, bytes);
    return outcome->verdict == base->verdict && g_strcmp0(outcome->stem, base->stem) == 0 &&
           memcmp(&outcome->difference.symptom, &base->difference.symptom, sizeof(Symptom)) == 0 &&
           outcome->length == base->length && outcome->is_canonical >= base->is_canonical;
}

static void learn_flips(Diagnoser *diagnoser, const Witness *witnesses, size_t count) {
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++) {
        const Input *input = &witnesses[i].input;
        if (!is_probed(&witnesses[i]))
            continue;
        input_append(inputs, *input);
        for (unsigned bit = 0; bit < 8U * input->bytes.size; bit++)
            input_append(inputs, input_with(input, bytes_flipped(input->bytes, bit)));
    }
    outcomes_learn(diagnoser, inputs);
}

/* Clears more and more of the bits that can each be cleared alone. */
static void append_cleared(const Diagnoser *diagnoser, const Witness *witness, GArray *candidates) {
    Input cleared = witness->input;
    for (unsigned bit = 0; is_probed(witness) && bit < 8U * cleared.bytes.size; bit++) {
        if (bytes_bit(&cleared.bytes, bit) &&
            can_stand_in(diagnoser, witness, bytes_flipped(witness->input.bytes, bit))) {
            bytes_flip(&cleared.bytes, bit);
            input_append(candidates, cleared);
        }
    }
}

static void clear_bits(Diagnoser *diagnoser, Witness *witnesses, size_t count) {
    learn_flips(diagnoser, witnesses, count);
    g_autoptr(GArray) candidates = input_array_new();
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        append_cleared(diagnoser, &witnesses[i], candidates);
        starts[i + 1] = candidates->len;
    }
    outcomes_learn(diagnoser, candidates);
    for (size_t i = 0; i < count; i++) {
        size_t end = starts[i + 1];
        while (end > starts[i] &&
               !can_stand_in(diagnoser, &witnesses[i], input_at(candidates, end - 1)->bytes))
            end--;
        if (end > starts[i])
            witnesses[i].input = *input_at(candidates, end - 1);
    }
}

static JudgedBatch *judge_witnesses(Diagnoser *diagnoser, const Witness *witnesses, size_t count,
                                    Diagnosis **diagnoses) {
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        input_append(inputs, witnesses[i].input);
    JudgedBatch *judged = judge_inputs(diagnoser->judge, inputs);
    *diagnoses = diagnose(diagnoser, judged);
    return judged;
}

/* A witness must have its own cause's id. One that has not falls back on the simplest finding, and
 * then on a finding as it was. Returns whether any fell back. */
static bool fall_back(Witness *witnesses, const JudgedBatch *judged, const Diagnosis *diagnoses) {
    bool changed = false;
    for (size_t i = 0; i < judged->count; i++) {
        const Cause *cause = witnesses[i].cause;
        Bytes *input = &witnesses[i].input.bytes;
        if (diagnosis_with_id(&diagnoses[i * judged->decoders + cause->decoder],
                              cause->best.id.text) ||
            bytes_equal(input, &cause->best.finding.bytes))
            continue;
        *input = bytes_equal(input, &cause->best.simplest) ? cause->best.finding.bytes
                                                           : cause->best.simplest;
        changed = true;
    }
    return changed;
}

static void mark_trigger(const Diagnoser *diagnoser, Witness *witness) {
    witness->trigger.size = is_probed(witness) ? witness->input.bytes.size : 0;
    for (unsigned bit = 0; bit < 8U * witness->trigger.size; bit++) {
        Bytes flipped = bytes_flipped(witness->input.bytes, bit);
        bytes_set_bit(&witness->trigger, bit, !shows_fault(diagnoser, witness, flipped));
    }
}

/* Another symptom may have the same cause, as 662699 has beside 662691. Only its id tells. */
static void unmark_same_causes(Diagnoser *diagnoser, Witness *witnesses, size_t count) {
    typedef struct {
        Witness *witness;
        unsigned bit;
    } Flip;
    g_autoptr(GArray) flips = g_array_new(FALSE, FALSE, sizeof(Flip));
    g_autoptr(GArray) inputs = input_array_new();
    for (Witness *witness = witnesses; witness < witnesses + count; witness++) {
        for (unsigned bit = 0; bit < 8U * witness->trigger.size; bit++) {
            Bytes flipped = bytes_flipped(witness->input.bytes, bit);
            if (bytes_bit(&witness->trigger, bit) &&
                outcome_for(diagnoser, witness, flipped)->verdict ==
                    witness->cause->best.key.verdict) {
                g_array_append_vals(flips, &(Flip){witness, bit}, 1);
                input_append(inputs, input_with(&witness->input, flipped));
            }
        }
    }
    if (!inputs->len)
        return;
    g_autoptr(JudgedBatch) judged = judge_inputs(diagnoser->judge, inputs);
    g_autofree Diagnosis *diagnoses = diagnose(diagnoser, judged);
    for (size_t i = 0; i < flips->len; i++) {
        const Flip *flip = &g_array_index(flips, Flip, i);
        const Cause *cause = flip->witness->cause;
        if (g_str_equal(diagnoses[i * judged->decoders + cause->decoder].id.text,
                        cause->best.id.text))
            bytes_flip(&flip->witness->trigger, flip->bit);
    }
}

static void find_references(const Diagnoser *diagnoser, const JudgedBatch *judged, size_t index,
                            Witness *witness) {
    const Evidence *evidence = &judged->evidence[index];
    DecoderSet correct = judged_correct_readers(judged, index);
    DecoderSet readers = correct ? correct : evidence->readers;
    witness->reference = readers ? (int)evidence_best_reader(evidence, readers) : NO_REFERENCE;
    const Outcome *outcome =
        is_probed(witness) ? outcome_for(diagnoser, witness, witness->input.bytes) : NULL;
    witness->nearest = outcome && outcome->right ? (int)outcome->reference : NO_REFERENCE;
}

static void label_witnesses(Diagnoser *diagnoser, Witness *witnesses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Witness *witness = &witnesses[i];
        if (witness->reference == NO_REFERENCE || !is_probed(witness))
            continue;
        witness->map.input = encoding_padded(&diagnoser->isa->encoding, witness->input.bytes);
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
        witnesses[i].input =
            input_with(&witnesses[i].cause->best.finding, witnesses[i].cause->best.simplest);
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
        find_references(diagnoser, judged, i, &witnesses[i]);
    }
    unmark_same_causes(diagnoser, witnesses, count);
    label_witnesses(diagnoser, witnesses, count);
    return judged;
}
