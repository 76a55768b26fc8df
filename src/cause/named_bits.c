/* Where a bit that the architecture has a name for ends a fault, the bit is the trigger: it means
 * the same in every instruction. Many findings come here, so the flips are decoded but not judged.
 */
#include "cause/describe.h"
#include "cause/patient.h"
#include "text/format.h"

#include <stdio.h>

enum { NAMED_BYTES = 4, PATIENTS_AT_ONCE = 256 };

/* The names of the bits that follow one first byte; empty for a bit with none. */
typedef struct {
    char of[8 * NAMED_BYTES][NAME_CAPACITY];
} BitNames;

/* The answers to a patient's input, and to that input with named bits flipped. */
typedef struct {
    Diagnoser *diagnoser;
    const Patient *patient;
    const AnswerTable *table;
    size_t base;
    size_t flipped;
} Experiment;

/* The rules of bit-names.ini see the first byte after the prefixes, and the bit's place from there.
 */
static BitNames *name_bits(Diagnoser *diagnoser, uint8_t first_byte) {
    BitNames *names = g_new0(BitNames, 1);
    for (unsigned bit = 8; bit < G_N_ELEMENTS(names->of); bit++) {
        char place[NAME_CAPACITY];
        snprintf(place, sizeof place, "%02x:%u", first_byte, bit);
        dialect_respell(diagnoser->bit_names, g_string_assign(diagnoser->buffer, place), 0, 0);
        if (!g_str_equal(diagnoser->buffer->str, place))
            g_strlcpy(names->of[bit], diagnoser->buffer->str, NAME_CAPACITY);
    }
    return names;
}

/* Inputs, each with the name of the first bit in which it differs from its patient's. */
typedef struct {
    GArray *inputs;
    GPtrArray *names;
} Variants;

static void add_variant(const Variants *variants, Bytes input, const char *name) {
    g_array_append_val(variants->inputs, input);
    g_ptr_array_add(variants->names, (char *)name);
}

/* Each named bit flipped alone, and all the bits with one name cleared or set. `start` and `count`
 * place the named bits. */
static void add_single_changes(const Variants *variants, Bytes base, const BitNames *names,
                               unsigned start, unsigned count) {
    for (unsigned bit = 0; bit < count; bit++) {
        const char *name = names->of[bit];
        if (!*name)
            continue;
        add_variant(variants, bytes_flipped(base, start + bit), name);
        Bytes levelled = base;
        unsigned changes = 0;
        bool is_first = true;
        for (unsigned other = 0; other < count; other++) {
            if (!g_str_equal(name, names->of[other]) ||
                bytes_bit(&base, start + other) != bytes_bit(&base, start + bit))
                continue;
            bytes_flip(&levelled, start + other);
            changes++;
            is_first &= other >= bit;
        }
        if (is_first && changes > 1)
            add_variant(variants, levelled, name);
    }
}

static void add_pairs(const Variants *variants, Bytes base, const BitNames *names, unsigned start,
                      unsigned count) {
    for (unsigned first = 0; first < count; first++)
        for (unsigned second = first + 1; *names->of[first] && second < count; second++)
            if (*names->of[second])
                add_variant(variants,
                            bytes_flipped(bytes_flipped(base, start + first), start + second),
                            names->of[first]);
}

/* The patient's own input comes first, with no name. */
static void add_variants(Diagnoser *diagnoser, const Patient *patient, bool in_pairs,
                         const Variants *variants) {
    unsigned prefixes = encoding_prefix_count(&diagnoser->isa->encoding, &patient->input);
    void **names = &diagnoser->named_bits[patient->input.at[prefixes]];
    *names = *names ? *names : name_bits(diagnoser, patient->input.at[prefixes]);
    Bytes base = encoding_padded(&diagnoser->isa->encoding, patient->input);
    add_variant(variants, base, NULL);
    (in_pairs ? add_pairs : add_single_changes)(
        variants, base, *names, 8 * prefixes, 8 * MIN(NAMED_BYTES, patient->input.size - prefixes));
}

static const Answer *answer_of(const Experiment *experiment, size_t decoder, size_t index) {
    return &experiment->table->of[decoder].at[index];
}

static char *normal_of(const Experiment *experiment, size_t decoder, size_t index) {
    return g_strdup(judge_normalise(experiment->diagnoser->judge, decoder,
                                    answer_of(experiment, decoder, index), 0));
}

typedef enum { OTHER_INSTRUCTION, SAME_MNEMONIC, SAME_FORMAT, SAME_TEXT } Likeness;

/* What the flip leaves of one decoder's reading. */
static Likeness likeness_for(const Experiment *experiment, size_t decoder) {
    const Isa *isa = experiment->diagnoser->isa;
    const Answer *before = answer_of(experiment, decoder, experiment->base);
    const Answer *after = answer_of(experiment, decoder, experiment->flipped);
    if (!after->length || after->length != before->length)
        return OTHER_INSTRUCTION;
    Span mnemonics[] = {mnemonic_of(isa, before->text), mnemonic_of(isa, after->text)};
    if (!span_equal(mnemonics[0], mnemonics[1]))
        return share_stem(experiment->diagnoser, before->text, after->text) ? SAME_MNEMONIC
                                                                            : OTHER_INSTRUCTION;
    /* What stands before the mnemonic may only choose the encoding. */
    const char *bodies[] = {mnemonics[0].start, mnemonics[1].start};
    if (g_str_equal(bodies[0], bodies[1]))
        return SAME_TEXT;
    return format_hash(isa, bodies[0]) == format_hash(isa, bodies[1]) ? SAME_FORMAT : SAME_MNEMONIC;
}

/* Each of the next three says how well a flip explains a fault; 0 if it does not. */

static unsigned explains_wrong_text(const Experiment *experiment, size_t own, size_t reference) {
    if (likeness_for(experiment, reference) != SAME_TEXT)
        return 0;
    g_autofree char *right = normal_of(experiment, reference, experiment->base);
    g_autofree char *before = normal_of(experiment, own, experiment->base);
    g_autofree char *after = normal_of(experiment, own, experiment->flipped);
    unsigned left = count_differences(experiment->diagnoser, after, right);
    unsigned all = count_differences(experiment->diagnoser, before, right);
    return all - MIN(left, all);
}

static unsigned explains_rejection(const Experiment *experiment, size_t own, size_t reference) {
    bool takes_it_whole = answer_of(experiment, own, experiment->flipped)->length ==
                          answer_of(experiment, reference, experiment->flipped)->length;
    return takes_it_whole ? likeness_for(experiment, reference) : 0;
}

/* The flip makes the encoding valid if it wins other decoders for the same instruction. */
static unsigned explains_acceptance(const Experiment *experiment, size_t own) {
    size_t decoders = experiment->diagnoser->judge->setup->roster.count;
    DecoderSet won = answer_table_accepters(experiment->table, decoders, experiment->flipped) &
                     ~answer_table_accepters(experiment->table, decoders, experiment->base);
    Likeness likeness = won ? likeness_for(experiment, own) : OTHER_INSTRUCTION;
    return likeness ? (unsigned)__builtin_popcount(won) * SAME_TEXT + likeness : 0;
}

static unsigned merit_of(const Experiment *experiment) {
    size_t own = experiment->patient->decoder;
    const Outcome *outcome = own_outcome(experiment->patient);
    if (!answer_of(experiment, own, experiment->flipped)->length)
        return 0;
    if (outcome->verdict == VERDICT_WRONG_TEXT)
        return explains_wrong_text(experiment, own, (size_t)outcome->reference);
    if (outcome->verdict == VERDICT_ACCEPTS_INVALID)
        return explains_acceptance(experiment, own);
    return explains_rejection(experiment, own, (size_t)outcome->reference);
}

static void try_flips(Diagnoser *diagnoser, Patient **patients, size_t count, bool in_pairs) {
    g_autoptr(GArray) inputs = bytes_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        add_variants(diagnoser, patients[i], in_pairs, &(Variants){inputs, labels});
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all_bytes(&diagnoser->judge->workers, inputs, &table);
    for (size_t i = 0, next = 0; i < count; i++) {
        Experiment experiment = {diagnoser, patients[i], &table, .base = next++};
        for (unsigned best = 0; next < labels->len && labels->pdata[next]; next++) {
            experiment.flipped = next;
            unsigned merit = merit_of(&experiment);
            if (merit <= best)
                continue;
            best = merit;
            bool is_idle =
                likeness_for(&experiment, (size_t)own_outcome(patients[i])->reference) == SAME_TEXT;
            patients[i]->scope = is_idle ? SCOPE_IDLE_BIT : SCOPE_BIT;
            g_strlcpy(patients[i]->scope_name, labels->pdata[next], NAME_CAPACITY);
        }
    }
}

/* An encoding may be invalid, or be rejected, for two bits. */
static bool may_be_fault_of_bits(const Patient *patient, bool in_pairs) {
    const Outcome *own = own_outcome(patient);
    if (own->reference == NO_REFERENCE || patient->scope != SCOPE_NARROW)
        return false;
    if (own->symptom.kind == SYMPTOM_ACCEPTANCE || own->symptom.kind == SYMPTOM_REJECTION)
        return true;
    return !in_pairs && own->verdict == VERDICT_WRONG_TEXT && !own->is_canonical &&
           (size_t)own->reference != patient->decoder;
}

void find_named_bits(Diagnoser *diagnoser, const GPtrArray *patients) {
    for (int in_pairs = 0; in_pairs < 2; in_pairs++) {
        g_autoptr(GPtrArray) group = g_ptr_array_new();
        for (size_t i = 0; i < patients->len; i++)
            if (may_be_fault_of_bits(patients->pdata[i], in_pairs))
                g_ptr_array_add(group, patients->pdata[i]);
        for (size_t i = 0; i < group->len; i += PATIENTS_AT_ONCE)
            try_flips(diagnoser, (Patient **)group->pdata + i,
                      MIN(group->len - i, PATIENTS_AT_ONCE), in_pairs);
    }
}
