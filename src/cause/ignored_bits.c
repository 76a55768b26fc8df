/* Where decoders differ on a bit that the text does not show, and the architecture has a name for
 * that bit, the bit is the trigger: it means the same in every instruction. */
#include "cause/patient.h"

#include <stdio.h>

enum { NAMED_BYTES = 4 };

typedef struct {
    Patient *patient;
    Bytes flipped;
    char name[NAME_CAPACITY];
} Suspect;

/* The rules of bit-names.ini see the first byte after the prefixes, and the bit's place from there.
 */
static bool name_bit(Clinic *clinic, uint8_t first_byte, unsigned bit, char name[NAME_CAPACITY]) {
    char place[NAME_CAPACITY];
    snprintf(place, sizeof place, "%02x:%u", first_byte, bit);
    dialect_respell(clinic->bit_names, g_string_assign(clinic->buffer, place), 0);
    g_strlcpy(name, clinic->buffer->str, NAME_CAPACITY);
    return !g_str_equal(name, place);
}

static void append_suspects(Clinic *clinic, Patient *patient, GArray *suspects, GArray *inputs) {
    unsigned start = isa_prefix_count(clinic->isa, &patient->input);
    for (unsigned bit = 8; bit < 8 * MIN(NAMED_BYTES, patient->input.size - start); bit++) {
        Suspect suspect = {patient, patient->input};
        if (!name_bit(clinic, patient->input.at[start], bit, suspect.name))
            continue;
        bytes_flip(&suspect.flipped, 8 * start + bit);
        g_array_append_val(suspects, suspect);
        g_array_append_val(inputs, suspect.flipped);
    }
}

/* A flip may also end a blame by leading into an extension that the other decoders lack. */
static bool wins_a_reader(const Clinic *clinic, const Patient *patient, const Outcome *flipped) {
    for (size_t d = 0; d < clinic->judge->setup->roster.count; d++)
        if (flipped[d].format && !patient->outcomes[d].format)
            return true;
    return false;
}

/* A wrong text is the bit's fault only if the right text stays the same to the letter. */
static bool is_trigger(const Clinic *clinic, const Suspect *suspect, bool must_cure) {
    const Patient *patient = suspect->patient;
    const Outcome *own = own_outcome(patient);
    const Outcome *flipped = outcomes_of(clinic, &suspect->flipped);
    const Outcome *after = &flipped[patient->decoder];
    const Outcome *guide = &patient->outcomes[own->guide];
    if (!after->format || (must_cure && after->verdict != VERDICT_CORRECT))
        return false;
    if (own->verdict == VERDICT_WRONG_TEXT)
        return flipped[own->guide].wording == guide->wording && after->wording != own->wording;
    return flipped[own->guide].format == guide->format && !fail_alike(after, own) &&
           (own->verdict != VERDICT_ACCEPTS_INVALID || wins_a_reader(clinic, patient, flipped));
}

static void convict(const Clinic *clinic, const GArray *suspects, bool must_cure) {
    for (size_t i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        Patient *patient = suspect->patient;
        if (patient->scope != SCOPE_BIT && is_trigger(clinic, suspect, must_cure)) {
            patient->scope = SCOPE_BIT;
            g_strlcpy(patient->scope_name, suspect->name, NAME_CAPACITY);
        }
    }
}

static bool may_be_fault_of_bit(const Patient *patient) {
    const Outcome *own = own_outcome(patient);
    bool has_right_text =
        own->verdict == VERDICT_WRONG_TEXT && (size_t)own->guide != patient->decoder;
    return !own->is_canonical && own->guide != NO_GUIDE &&
           (has_right_text || own->symptom.kind == SYMPTOM_ACCEPTANCE ||
            own->symptom.kind == SYMPTOM_REJECTION);
}

void find_ignored_bits(Clinic *clinic, const GPtrArray *patients) {
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < patients->len; i++)
        if (may_be_fault_of_bit(patients->pdata[i]))
            append_suspects(clinic, patients->pdata[i], suspects, inputs);
    outcomes_learn(clinic, inputs);
    /* With two faults, a flip can only end one of them. */
    convict(clinic, suspects, true);
    convict(clinic, suspects, false);
}
