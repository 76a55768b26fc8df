/* Shrinking a finding's prefixes, and finding the trigger among those that are left. */
#include "cause/patient.h"

#include <string.h>

/* Whether all bytes with its first hex digit are prefixes. */
static bool is_in_full_row(const Isa *isa, uint8_t prefix) {
    return isa->encoding.prefixes[prefix].flags;
}

static bool is_inert(const Isa *isa, uint8_t prefix) {
    return isa->encoding.inert_prefix.size && prefix == isa->encoding.inert_prefix.at[0];
}

static unsigned prefix_count(const Isa *isa, const Patient *patient) {
    Bytes instruction = bytes_cut(&patient->input, MAX(own_outcome(patient)->length, 1));
    return encoding_prefix_count(&isa->encoding,
                                 own_outcome(patient)->length ? &instruction : &patient->input);
}

static Bytes keeping_only(const Bytes *input, unsigned count, unsigned kept) {
    Bytes shorter = *input;
    for (unsigned i = count; i-- > 0;)
        if (i != kept)
            shorter = bytes_without(&shorter, i);
    return shorter;
}

/* Shortest first: no prefix, each alone, and last each left out in turn. */
static void append_shorter(const Diagnoser *diagnoser, const Patient *patient, GArray *candidates) {
    const Isa *isa = diagnoser->isa;
    unsigned count = prefix_count(isa, patient);
    for (unsigned i = 0; count > 1 && i <= count; i++) {
        Bytes candidate =
            encoding_padded(&isa->encoding, keeping_only(&patient->input, count, count - i));
        g_array_append_val(candidates, candidate);
    }
    for (unsigned i = 0; i < count; i++) {
        Bytes candidate = encoding_padded(&isa->encoding, bytes_without(&patient->input, i));
        g_array_append_val(candidates, candidate);
    }
}

static void append_with_prefix(const Diagnoser *diagnoser, const Patient *patient, unsigned place,
                               uint8_t prefix, GArray *candidates) {
    Bytes candidate = encoding_padded(&diagnoser->isa->encoding, patient->input);
    if (candidate.at[place] == prefix || !diagnoser->isa->encoding.prefixes[prefix].class)
        return;
    candidate.at[place] = prefix;
    g_array_append_val(candidates, candidate);
}

/* A prefix may matter by only one of its bits. Where prefixes meet, one often matters only by being
 * there, and their order may not matter. */
static void append_plainer(const Diagnoser *diagnoser, const Patient *patient, GArray *candidates) {
    const Bytes *inert = &diagnoser->isa->encoding.inert_prefix;
    const uint8_t *prefixes = patient->input.at;
    unsigned count = prefix_count(diagnoser->isa, patient);
    if (count > MOST_NAMED_PREFIXES)
        return;
    for (unsigned i = count; inert->size && i-- > 0;) {
        if (is_inert(diagnoser->isa, prefixes[i]))
            continue;
        if (count > 1) {
            append_with_prefix(diagnoser, patient, i, inert->at[0], candidates);
            append_with_prefix(diagnoser, patient, i, diagnoser->plainest[prefixes[i]], candidates);
        }
        /* Only a prefix of a whole row of them has bits with meanings of their own. */
        for (unsigned bit = 1; is_in_full_row(diagnoser->isa, prefixes[i]) && bit < 16; bit *= 2)
            append_with_prefix(diagnoser, patient, i, (uint8_t)(prefixes[i] & ~bit), candidates);
    }
    for (unsigned i = 1; i < count; i++) {
        Bytes sorted = encoding_padded(&diagnoser->isa->encoding, patient->input);
        sorted.at[i - 1] = prefixes[i];
        sorted.at[i] = prefixes[i - 1];
        if (prefixes[i] < prefixes[i - 1])
            g_array_append_val(candidates, sorted);
    }
}

/* The same wrong text is the same fault, even if other decoders' texts now give it another
 * symptom. */
static bool is_same_fault(const Outcome *outcome, const Outcome *before) {
    SymptomKind kind = before->symptom.kind;
    bool concerns_other_part = (kind == SYMPTOM_PART_MISSING || kind == SYMPTOM_PART_EXTRA) &&
                               !g_str_equal(outcome->symptom.phrase, before->symptom.phrase);
    return (fail_alike(outcome, before) && !concerns_other_part) ||
           (outcome->verdict == VERDICT_WRONG_TEXT && before->verdict == VERDICT_WRONG_TEXT &&
            outcome->wording == before->wording);
}

/* A patient whose prefixes may yet be simplified, with the inputs to try next. */
typedef struct {
    Patient *patient;
    bool is_shortest;
    size_t first_candidate;
    size_t end;
} Attempt;

static unsigned inert_count(const Isa *isa, const Bytes *input) {
    unsigned count = 0;
    for (unsigned i = encoding_prefix_count(&isa->encoding, input); i-- > 0;)
        count += is_inert(isa, input->at[i]);
    return count;
}

/* Where several prefixes still meet on an instruction that is right without them, any wrong text
 * with the same mnemonic is taken for the same fault: each further prefix gives the symptom another
 * shape. */
static bool is_same_muddle(const Diagnoser *diagnoser, const Patient *patient,
                           const Bytes *candidate) {
    const Isa *isa = diagnoser->isa;
    const Outcome *outcome = &outcomes_of(diagnoser, candidate)[patient->decoder];
    const Outcome *before = own_outcome(patient);
    if (before->verdict != VERDICT_WRONG_TEXT || outcome->verdict != VERDICT_WRONG_TEXT ||
        outcome->mnemonic != before->mnemonic ||
        encoding_prefix_count(&isa->encoding, candidate) < 2 ||
        inert_count(isa, candidate) > inert_count(isa, &patient->input))
        return false;
    unsigned count = prefix_count(isa, patient);
    Bytes bare = encoding_padded(&isa->encoding, keeping_only(&patient->input, count, count));
    return outcomes_of(diagnoser, &bare)[patient->decoder].verdict != VERDICT_WRONG_TEXT;
}

/* Returns the candidate's index, or the attempt's end if none will do. */
static size_t find_simpler(const Diagnoser *diagnoser, const Attempt *attempt,
                           const GArray *candidates) {
    const Patient *patient = attempt->patient;
    size_t second_best = attempt->end;
    for (size_t i = attempt->first_candidate; i < attempt->end; i++) {
        const Bytes *candidate = bytes_at(candidates, i);
        if (is_same_fault(&outcomes_of(diagnoser, candidate)[patient->decoder],
                          own_outcome(patient)))
            return i;
        if (second_best == attempt->end && is_same_muddle(diagnoser, patient, candidate))
            second_best = i;
    }
    return second_best;
}

static void take_simpler(const Diagnoser *diagnoser, Patient *patient, const Bytes *simpler) {
    patient->outcomes = outcomes_of(diagnoser, simpler);
    const Outcome *outcome = own_outcome(patient);
    bool keeps_all = outcome->symptom.kind == SYMPTOM_FAILURE || !outcome->length;
    patient->input = keeps_all ? *simpler : bytes_cut(simpler, outcome->length);
}

/* What is left may be a slighter fault that the instruction has without the prefix. */
static bool is_cured(const Outcome *outcome, const Outcome *before) {
    return outcome->verdict == VERDICT_CORRECT ||
           (outcome->verdict == VERDICT_WRONG_TEXT && outcome->symptom.kind > before->symptom.kind);
}

/* Numbers may change with the length, so formats are compared, unless a register is in question. */
static bool read_alike(const Outcome *one, const Outcome *other, const Outcome *fault) {
    return fault->symptom.kind == SYMPTOM_REGISTER ? one->wording == other->wording
                                                   : one->format == other->format;
}

/* Whether a prefix that matters to the decoder leaves the instruction as it is. */
static bool confuses(const Diagnoser *diagnoser, const Patient *patient, unsigned place,
                     const Outcome *without) {
    const Outcome *own = own_outcome(patient);
    const Outcome *after = &without[patient->decoder];
    if (own->reference == NO_REFERENCE || (size_t)own->reference == patient->decoder)
        return false;
    /* Even the inert prefix may show in the right text, as an address's segment. */
    bool stands_in = prefix_count(diagnoser->isa, patient) > 1 && after->format != own->format &&
                     is_inert(diagnoser->isa, patient->input.at[place]);
    return stands_in ||
           read_alike(&without[own->reference], &patient->outcomes[own->reference], own);
}

/* The fault needs each prefix that shrinking left. */
static void find_trigger(const Diagnoser *diagnoser, Patient *patient) {
    const Outcome *own = own_outcome(patient);
    unsigned count = prefix_count(diagnoser->isa, patient);
    bool is_acceptance = own->verdict == VERDICT_ACCEPTS_INVALID;
    bool may_pass_over = count == MOST_NAMED_PREFIXES;
    for (unsigned i = 0; i < count; i++) {
        Bytes shorter =
            encoding_padded(&diagnoser->isa->encoding, bytes_without(&patient->input, i));
        const Outcome *without = outcomes_of(diagnoser, &shorter);
        const Outcome *after = &without[patient->decoder];
        /* A prefix is part of the opcode, and no trigger, if there is no instruction without it.
         * Among three, so is the first that may be: its mistakes are those of the other two. */
        bool selects =
            may_pass_over && diagnoser->isa->encoding.prefixes[patient->input.at[i]].selects;
        may_pass_over &= !selects;
        bool leaves_instruction =
            after->format || (own->reference != NO_REFERENCE && without[own->reference].format);
        /* Nor is one that only keeps another decoder from objecting. */
        bool matters = is_cured(after, own) || !read_alike(after, own, own);
        if (selects || !matters || (is_acceptance ? !is_cured(after, own) : !leaves_instruction))
            continue;
        patient->needed_prefixes.at[patient->needed_prefixes.size++] = patient->input.at[i];
        if (confuses(diagnoser, patient, i, without)) {
            patient->trigger = TRIGGER_CONFUSING_PREFIX;
        } else if (!patient->trigger && is_cured(after, own) && after->format &&
                   read_alike(after, own, own)) {
            patient->trigger = TRIGGER_IGNORED_PREFIX;
            patient->ignored_prefix = patient->input.at[i];
        }
    }
    if (!patient->trigger && is_acceptance && patient->needed_prefixes.size > 1)
        patient->trigger = TRIGGER_CONFUSING_PREFIX;
}

/* Each round starts the assemblers, so it takes a step for every patient, of either kind. */
void shrink_prefixes(Diagnoser *diagnoser, const GPtrArray *patients) {
    g_autofree Attempt *attempts = g_new(Attempt, patients->len);
    for (size_t i = 0; i < patients->len; i++)
        attempts[i] = (Attempt){.patient = patients->pdata[i]};
    for (size_t active = patients->len; active;) {
        g_autoptr(GArray) candidates = bytes_array_new();
        for (Attempt *attempt = attempts; attempt < attempts + active; attempt++) {
            attempt->first_candidate = candidates->len;
            (attempt->is_shortest ? append_plainer : append_shorter)(diagnoser, attempt->patient,
                                                                     candidates);
            attempt->end = candidates->len;
        }
        outcomes_learn(diagnoser, candidates);
        size_t kept = 0;
        for (Attempt *attempt = attempts; attempt < attempts + active; attempt++) {
            size_t simpler = find_simpler(diagnoser, attempt, candidates);
            bool is_simpler = simpler < attempt->end;
            if (is_simpler)
                take_simpler(diagnoser, attempt->patient, bytes_at(candidates, simpler));
            if (is_simpler || !attempt->is_shortest)
                attempts[kept++] = (Attempt){attempt->patient, .is_shortest = !is_simpler};
            else
                find_trigger(diagnoser, attempt->patient);
        }
        active = kept;
    }
}
