#include "base/random.h"
#include "cause/patient.h"

/* An instruction can grow when a prefix goes. */
static Bytes padded(const Isa *isa, Bytes input) {
    random_pad(&(Random){0}, &input, isa->max_length);
    return input;
}

static unsigned prefix_count(const Isa *isa, const Patient *patient) {
    Bytes instruction = bytes_cut(&patient->input, MAX(own_outcome(patient)->length, 1));
    return isa_prefix_count(isa, own_outcome(patient)->length ? &instruction : &patient->input);
}

static Bytes keeping_only(const Bytes *input, unsigned count, unsigned kept) {
    Bytes shorter = *input;
    for (unsigned i = count; i-- > 0;)
        if (i != kept)
            shorter = bytes_without(&shorter, i);
    return shorter;
}

/* Shortest first: no prefix, each alone, and last each left out in turn. */
static void append_candidates(const Isa *isa, const Patient *patient, GArray *candidates) {
    unsigned count = prefix_count(isa, patient);
    for (unsigned i = 0; count > 1 && i <= count; i++) {
        Bytes candidate = padded(isa, keeping_only(&patient->input, count, count - i));
        g_array_append_val(candidates, candidate);
    }
    for (unsigned i = 0; i < count; i++) {
        Bytes candidate = padded(isa, bytes_without(&patient->input, i));
        g_array_append_val(candidates, candidate);
    }
}

static bool take_shorter(Clinic *clinic, Patient *patient) {
    g_autoptr(GArray) candidates = bytes_array_new();
    append_candidates(clinic->isa, patient, candidates);
    for (size_t i = 0; i < candidates->len; i++) {
        const Bytes *candidate = bytes_at(candidates, i);
        const Outcome *outcomes = outcomes_of(clinic, candidate);
        const Outcome *outcome = &outcomes[patient->decoder];
        if (!fail_alike(outcome, own_outcome(patient)))
            continue;
        bool keeps_all = outcome->symptom.kind == SYMPTOM_FAILURE || !outcome->length;
        patient->input = keeps_all ? *candidate : bytes_cut(candidate, outcome->length);
        patient->outcomes = outcomes;
        return true;
    }
    return false;
}

/* A prefix without which there is no instruction is part of the opcode, and no trigger. */
static void find_trigger(const Clinic *clinic, Patient *patient) {
    const Outcome *own = own_outcome(patient);
    bool has_right_text = own->guide != NO_GUIDE && (size_t)own->guide != patient->decoder;
    for (unsigned i = 0; i < prefix_count(clinic->isa, patient); i++) {
        Bytes without = padded(clinic->isa, bytes_without(&patient->input, i));
        const Outcome *outcomes = outcomes_of(clinic, &without);
        const Outcome *cured = &outcomes[patient->decoder];
        if (cured->verdict != VERDICT_CORRECT || !cured->format)
            continue;
        patient->curing_prefixes.at[patient->curing_prefixes.size++] = patient->input.at[i];
        if (has_right_text && outcomes[own->guide].format == patient->outcomes[own->guide].format) {
            patient->trigger = TRIGGER_CONFUSING_PREFIX;
        } else if (cured->format == own->format && !patient->trigger) {
            patient->trigger = TRIGGER_IGNORED_PREFIX;
            patient->ignored_prefix = patient->input.at[i];
        }
    }
}

void shrink_prefixes(Clinic *clinic, const GPtrArray *patients) {
    g_autoptr(GPtrArray) active = g_ptr_array_copy((GPtrArray *)patients, NULL, NULL);
    g_autoptr(GArray) candidates = bytes_array_new();
    while (active->len) {
        g_array_set_size(candidates, 0);
        for (size_t i = 0; i < active->len; i++)
            append_candidates(clinic->isa, active->pdata[i], candidates);
        outcomes_learn(clinic, candidates);
        guint kept = 0;
        for (size_t i = 0; i < active->len; i++) {
            if (take_shorter(clinic, active->pdata[i]))
                active->pdata[kept++] = active->pdata[i];
            else
                find_trigger(clinic, active->pdata[i]);
        }
        g_ptr_array_set_size(active, (gint)kept);
    }
}
