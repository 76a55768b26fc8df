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
static void append_shorter(const Clinic *clinic, const Patient *patient, GArray *candidates) {
    const Isa *isa = clinic->isa;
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

/* Where prefixes meet, one of them often matters only by being there. */
static void append_plainer(const Clinic *clinic, const Patient *patient, GArray *candidates) {
    const Bytes *inert = &clinic->isa->inert_prefix;
    unsigned count = prefix_count(clinic->isa, patient);
    for (unsigned i = count; count > 1 && inert->size && i-- > 0;) {
        uint8_t prefix = patient->input.at[i];
        uint8_t stand_ins[] = {inert->at[0], clinic->plainest[prefix]};
        for (size_t j = 0; prefix != inert->at[0] && j < G_N_ELEMENTS(stand_ins); j++) {
            Bytes candidate = padded(clinic->isa, patient->input);
            candidate.at[i] = stand_ins[j];
            if (stand_ins[j] != prefix)
                g_array_append_val(candidates, candidate);
        }
    }
}

typedef void Simplifier(const Clinic *clinic, const Patient *patient, GArray *candidates);

static bool take_simpler(const Clinic *clinic, Patient *patient, Simplifier *simplify) {
    g_autoptr(GArray) candidates = bytes_array_new();
    simplify(clinic, patient, candidates);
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

/* What is left may be a slighter fault that the instruction has without any prefix. */
static bool is_cured(const Outcome *outcome, const Outcome *before) {
    return outcome->verdict == VERDICT_CORRECT || (outcome->symptom.kind == SYMPTOM_BARE_STEM &&
                                                   before->symptom.kind != SYMPTOM_BARE_STEM);
}

/* Numbers may change with the length, so formats are compared, unless a register is in question. */
static bool read_alike(const Outcome *one, const Outcome *other, const Outcome *fault) {
    return fault->symptom.kind == SYMPTOM_REGISTER ? one->wording == other->wording
                                                   : one->format == other->format;
}

/* A prefix without which there is no instruction is part of the opcode, and no trigger. */
static void find_trigger(const Clinic *clinic, Patient *patient) {
    const Outcome *own = own_outcome(patient);
    bool has_right_text = own->guide != NO_GUIDE && (size_t)own->guide != patient->decoder;
    const Bytes *inert = &clinic->isa->inert_prefix;
    unsigned count = prefix_count(clinic->isa, patient);
    for (unsigned i = 0; i < count; i++) {
        Bytes without = padded(clinic->isa, bytes_without(&patient->input, i));
        const Outcome *outcomes = outcomes_of(clinic, &without);
        const Outcome *cured = &outcomes[patient->decoder];
        if (!is_cured(cured, own) || !cured->format)
            continue;
        patient->curing_prefixes.at[patient->curing_prefixes.size++] = patient->input.at[i];
        /* Even the inert prefix may show in the right text, as an address's segment. */
        bool stands_in = count > 1 && cured->format != own->format && inert->size &&
                         patient->input.at[i] == inert->at[0];
        if (has_right_text &&
            (stands_in || read_alike(&outcomes[own->guide], &patient->outcomes[own->guide], own))) {
            patient->trigger = TRIGGER_CONFUSING_PREFIX;
        } else if (cured->format == own->format && !patient->trigger) {
            patient->trigger = TRIGGER_IGNORED_PREFIX;
            patient->ignored_prefix = patient->input.at[i];
        }
    }
}

/* Takes one step for each patient, and moves those that cannot take one to `stuck`. */
static void simplify_all(Clinic *clinic, GPtrArray *patients, Simplifier *simplify,
                         GPtrArray *stuck) {
    g_autoptr(GArray) candidates = bytes_array_new();
    for (size_t i = 0; i < patients->len; i++)
        simplify(clinic, patients->pdata[i], candidates);
    outcomes_learn(clinic, candidates);
    guint kept = 0;
    for (size_t i = 0; i < patients->len; i++) {
        if (take_simpler(clinic, patients->pdata[i], simplify))
            patients->pdata[kept++] = patients->pdata[i];
        else
            g_ptr_array_add(stuck, patients->pdata[i]);
    }
    g_ptr_array_set_size(patients, (gint)kept);
}

void shrink_prefixes(Clinic *clinic, const GPtrArray *patients) {
    g_autoptr(GPtrArray) active = g_ptr_array_copy((GPtrArray *)patients, NULL, NULL);
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    while (active->len) {
        GPtrArray *shortest = g_ptr_array_new();
        while (active->len)
            simplify_all(clinic, active, append_shorter, shortest);
        simplify_all(clinic, shortest, append_plainer, finished);
        g_ptr_array_extend_and_steal(active, shortest);
    }
    for (size_t i = 0; i < finished->len; i++)
        find_trigger(clinic, finished->pdata[i]);
}
