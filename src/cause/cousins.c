#include "cause/cousins.h"

#include "cause/describe.h"
#include "text/format.h"

#include <string.h>

enum { TRIES_A_STEM = 3 };

static const char *operand_format(const Isa *isa, const Answer *answer, Format *format) {
    Span mnemonic = mnemonic_of(isa, answer->text);
    format_of(isa, mnemonic.start, format);
    return format->text + MIN(mnemonic.size, format->size);
}

/* The mnemonics that have a probe already. */
typedef struct {
    Span mnemonics[MOST_COUSINS_CHOSEN + 1];
    char stems[MOST_COUSINS_CHOSEN + 1][NAME_CAPACITY];
    size_t count;
} Probed;

/* Returns whether the answer's mnemonic gets a probe. A stem gets a few, since one of its forms may
 * be invalid or escape the fault. */
static bool take_probe(Diagnoser *diagnoser, Probed *probed, const Answer *answer) {
    Span mnemonic = mnemonic_of(diagnoser->isa, answer->text);
    for (size_t i = 0; i < probed->count; i++)
        if (span_equal(probed->mnemonics[i], mnemonic))
            return false;
    char *stem = probed->stems[probed->count];
    stem_of(diagnoser, answer->text, stem);
    unsigned tries = 0;
    for (size_t i = 0; i < probed->count; i++)
        tries += g_str_equal(probed->stems[i], stem) ? (i == 0 ? TRIES_A_STEM : 1) : 0;
    if (tries >= TRIES_A_STEM)
        return false;
    probed->mnemonics[probed->count++] = mnemonic;
    return true;
}

static size_t field_count(const char *text) {
    Fields fields;
    fields_split((Span){text, strlen(text)}, &fields);
    return fields.count;
}

/* A neighbour is likelier to share a fault the more it is like the patient. It cannot if the blamed
 * decoder accepts only one of the two. */
enum {
    OTHER_OPERANDS = 2,
    OTHER_ACCEPTERS = 3,
    OTHER_SHAPE = 4,
    OTHER_LENGTH = 8,
    LOST_OPERAND = 1 + OTHER_OPERANDS + OTHER_ACCEPTERS + OTHER_SHAPE + OTHER_LENGTH,
    FARTHEST = 2 * LOST_OPERAND - 1,
};
static int distance_of(Diagnoser *diagnoser, const Patient *patient, const Cousins *cousins,
                       size_t index, const char *own_operands) {
    size_t decoders = diagnoser->judge->setup->roster.count;
    DecoderSet changed = answer_table_accepters(cousins->table, decoders, cousins->first) ^
                         answer_table_accepters(cousins->table, decoders, index);
    if (has_decoder(changed, patient->decoder))
        return FARTHEST + 1;
    const Answer *answers = cousins->table->of[scout_of(patient)].at;
    const Symptom *symptom = &own_outcome(patient)->symptom;
    bool loses_operand = symptom->operand && !shows_wrong_operand(diagnoser, patient->decoder,
                                                                  &answers[index], symptom);
    if (loses_operand && cousins->must_keep_operand)
        return FARTHEST + 1;
    Format format;
    const char *operands = operand_format(diagnoser->isa, &answers[index], &format);
    return (loses_operand ? LOST_OPERAND : 0) + (changed ? OTHER_ACCEPTERS : 0) +
           (g_str_equal(operands, own_operands) ? 0 : OTHER_OPERANDS) +
           (field_count(operands) == field_count(own_operands) ? 0 : OTHER_SHAPE) +
           (answers[index].length == answers[cousins->first].length ? 0 : OTHER_LENGTH);
}

void cousins_choose(Diagnoser *diagnoser, const Patient *patient, const Cousins *cousins,
                    size_t most, GArray *probes) {
    const Isa *isa = diagnoser->isa;
    const Answer *answers = cousins->table->of[scout_of(patient)].at;
    Probed probed = {.mnemonics = {mnemonic_of(isa, answers[cousins->first].text)}, .count = 1};
    stem_of(diagnoser, answers[cousins->first].text, probed.stems[0]);
    Format format;
    const char *own_operands = operand_format(isa, &answers[cousins->first], &format);
    g_autofree int *distances = g_new0(int, cousins->end - cousins->first);
    for (size_t i = cousins->first + 1; i < cousins->end; i++)
        distances[i - cousins->first] = distance_of(diagnoser, patient, cousins, i, own_operands);
    for (int distance = 0; distance <= FARTHEST; distance++) {
        for (size_t i = cousins->first + 1; i < cousins->end && probed.count <= most; i++) {
            if (distances[i - cousins->first] != distance ||
                !take_probe(diagnoser, &probed, &answers[i]))
                continue;
            Bytes probe =
                bytes_cut(&cousins->inputs[i], MAX(answers[i].length, patient->input.size));
            g_array_append_val(probes, probe);
        }
    }
}
