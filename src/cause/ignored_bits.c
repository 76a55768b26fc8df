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

void find_ignored_bits(Clinic *clinic, const GPtrArray *patients) {
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < patients->len; i++) {
        const Outcome *own = own_outcome(patients->pdata[i]);
        bool is_about_validity =
            own->symptom.kind == SYMPTOM_ACCEPTANCE || own->symptom.kind == SYMPTOM_REJECTION;
        if (is_about_validity && !own->is_canonical && own->guide != NO_GUIDE)
            append_suspects(clinic, patients->pdata[i], suspects, inputs);
    }
    outcomes_learn(clinic, inputs);
    for (size_t i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        Patient *patient = suspect->patient;
        int guide = own_outcome(patient)->guide;
        const Outcome *flipped = outcomes_of(clinic, &suspect->flipped);
        if (patient->scope != SCOPE_BIT &&
            flipped[guide].format == patient->outcomes[guide].format &&
            !fail_alike(&flipped[patient->decoder], own_outcome(patient)) &&
            flipped[patient->decoder].format) {
            patient->scope = SCOPE_BIT;
            g_strlcpy(patient->scope_name, suspect->name, NAME_CAPACITY);
        }
    }
}
