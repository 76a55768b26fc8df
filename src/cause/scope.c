/* A fault is wide if two other mnemonics nearby show it too. A few neighbours one bit away are
 * tried first, and more up to two bits away only if that leaves it narrow. Last come the other
 * values of each byte, where opcodes are whole bytes; elsewhere, the neighbours of the one
 * neighbour that shows it, so that the members of a small family agree. */
#include "cause/cousins.h"
#include "text/format.h"

#include <string.h>

enum {
    WIDE_STEMS = 3,
    FIRST_OPCODE_PROBES = 6,
    MOST_REGISTERS_PROBED = 6,
    OPCODE_BITS = 40, /* opcodes lie at the start of a long instruction */
    SURVEYS_AT_ONCE = 64,
};

typedef enum { ONE_BIT, TWO_BITS, ONE_BYTE } Reach;

typedef struct {
    Patient *patient;
    Bytes base; /* whose bits are flipped */
    GArray *opcode_probes;
    GArray *register_probes;
    char stems[WIDE_STEMS][NAME_CAPACITY];
    size_t stem_count;
    Bytes sibling; /* a neighbour with another stem that shares the fault */
} Survey;

static void append_flips(const Isa *isa, const Survey *survey, Reach reach, GArray *flips) {
    unsigned start = 8 * isa_prefix_count(isa, &survey->base);
    unsigned end = 8 * MIN(own_outcome(survey->patient)->length, survey->base.size);
    end = reach != ONE_BIT && isa->prefix_bytes.size ? MIN(end, start + OPCODE_BITS) : end;
    Bytes base = isa_padded(isa, survey->base);
    g_array_append_val(flips, base);
    for (unsigned byte = start / 8; reach == ONE_BYTE && byte < end / 8; byte++) {
        for (unsigned change = 1; change <= UINT8_MAX; change++) {
            g_array_append_val(flips, base);
            bytes_at(flips, flips->len - 1)->at[byte] ^= (uint8_t)change;
        }
    }
    for (unsigned first = start; reach != ONE_BYTE && first < end; first++) {
        for (unsigned second = first; second < (reach == TWO_BITS ? end : first + 1); second++) {
            Bytes flipped = bytes_flipped(base, first);
            flipped = second == first ? flipped : bytes_flipped(flipped, second);
            g_array_append_val(flips, flipped);
        }
    }
}

/* How often a text has a register's number, or its name if it has no number. */
static unsigned mentions(const char *text, const char *key) {
    unsigned count = 0;
    bool is_number = g_ascii_isdigit(*key);
    for (const char *next = text; (next = strcasestr(next, key)); next += strlen(key)) {
        bool starts =
            next == text || !(is_number ? g_ascii_isdigit(next[-1]) : g_ascii_isalnum(next[-1]));
        count += starts && !(is_number ? g_ascii_isdigit(next[strlen(key)])
                                       : g_ascii_isalnum(next[strlen(key)]));
    }
    return count;
}

/* Neighbours in which another register takes the place of the one that is shown wrongly. */
static void choose_register_probes(const Isa *isa, Survey *survey, const Bytes *flips,
                                   const Answer *answers, size_t count) {
    const char *name = own_outcome(survey->patient)->symptom.right_name;
    uint64_t format = format_hash(isa, answers[0].text);
    for (size_t i = 1; *name && i < count && survey->register_probes->len < MOST_REGISTERS_PROBED;
         i++)
        if (mentions(answers[i].text, name) < mentions(answers[0].text, name) &&
            format_hash(isa, answers[i].text) == format) {
            Bytes probe = bytes_cut(&flips[i], answers[i].length);
            g_array_append_val(survey->register_probes, probe);
        }
}

/* Appends the first of `flips`, which is the patient's own input, and those with other mnemonics.
 */
static void append_cousins(const Isa *isa, const Bytes *flips, const Answer *answers, size_t count,
                           GArray *cousins) {
    Span own = mnemonic_of(isa, answers[0].text);
    for (size_t i = 0; i < count; i++) {
        Span mnemonic = mnemonic_of(isa, answers[i].text);
        if (i == 0 || (mnemonic.size && !span_equal(mnemonic, own)))
            g_array_append_val(cousins, flips[i]);
    }
}

/* The surveys share one guide. */
static void choose_probes(Clinic *clinic, Survey **surveys, size_t count, Reach reach) {
    g_autoptr(GArray) flips = bytes_array_new();
    size_t starts[SURVEYS_AT_ONCE + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        append_flips(clinic->isa, surveys[i], reach, flips);
        starts[i + 1] = flips->len;
    }
    g_auto(Answers) answers = {0};
    panel_ask(&clinic->judge->panel, (size_t)own_outcome(surveys[0]->patient)->guide, flips,
              &answers);
    for (size_t i = 0; i < flips->len; i++)
        if (!answers.at[i].length)
            answers.at[i].text = "";
    g_autoptr(GArray) cousins = bytes_array_new();
    size_t cousin_starts[SURVEYS_AT_ONCE + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const Bytes *own_flips = bytes_at(flips, starts[i]);
        size_t size = starts[i + 1] - starts[i];
        append_cousins(clinic->isa, own_flips, &answers.at[starts[i]], size, cousins);
        cousin_starts[i + 1] = cousins->len;
        if (reach == ONE_BIT)
            choose_register_probes(clinic->isa, surveys[i], own_flips, &answers.at[starts[i]],
                                   size);
    }
    g_auto(AnswerTable) table = {0};
    panel_ask_all(&clinic->judge->panel, cousins, &table);
    for (size_t i = 0; i < count; i++)
        cousins_choose(
            clinic, surveys[i]->patient,
            &(Cousins){bytes_at(cousins, 0), &table, cousin_starts[i], cousin_starts[i + 1]},
            reach == ONE_BIT ? FIRST_OPCODE_PROBES : MOST_COUSINS_CHOSEN,
            surveys[i]->opcode_probes);
}

/* Returns whether it is new. */
static bool add_stem(Survey *survey, const char *stem) {
    for (size_t i = 0; i < survey->stem_count; i++)
        if (g_str_equal(survey->stems[i], stem))
            return false;
    if (survey->stem_count < WIDE_STEMS)
        g_strlcpy(survey->stems[survey->stem_count++], stem, NAME_CAPACITY);
    return true;
}

/* It is, if the fault does not move on to the registers that take its place. One that stands twice
 * stays wrong when one of the two changes. */
static bool is_fault_of_one_register(const Clinic *clinic, const Survey *survey) {
    const Outcome *own = own_outcome(survey->patient);
    size_t moved = 0;
    for (size_t i = 0; i < survey->register_probes->len; i++) {
        const Outcome *outcome =
            &outcomes_of(clinic, bytes_at(survey->register_probes, i))[survey->patient->decoder];
        moved += fail_alike(outcome, own) &&
                 !g_str_equal(outcome->symptom.right_name, own->symptom.right_name);
    }
    return survey->register_probes->len >= 2 && 3 * moved < survey->register_probes->len;
}

/* Two mnemonics are one cause, named after the first, only if they are akin. Further away, two
 * faults may meet by chance. */
static void name_after_kin(Patient *patient, const char *stem, Reach reach) {
    bool is_akin = reach == ONE_BIT ||
                   (reach == TWO_BITS && strncmp(stem, own_outcome(patient)->stem, 2) == 0);
    if (is_akin && strcmp(stem, patient->scope_name) < 0)
        g_strlcpy(patient->scope_name, stem, NAME_CAPACITY);
}

static void read_probes(const Clinic *clinic, Survey *survey, Reach reach) {
    Patient *patient = survey->patient;
    const Outcome *own = own_outcome(patient);
    size_t sharers = 0;
    for (size_t i = 0; i < survey->opcode_probes->len; i++) {
        const Bytes *probe = bytes_at(survey->opcode_probes, i);
        const Outcome *outcome = &outcomes_of(clinic, probe)[patient->decoder];
        if (outcome->verdict != own->verdict || !(outcome->symptom.kinds >> own->symptom.kind & 1))
            continue;
        sharers++;
        name_after_kin(patient, outcome->stem, reach);
        if (add_stem(survey, outcome->stem))
            survey->sibling = *probe;
    }
    bool is_chance = reach == ONE_BYTE && 4 * sharers < survey->opcode_probes->len;
    if (is_fault_of_one_register(clinic, survey))
        patient->scope = SCOPE_REGISTER;
    else if (survey->stem_count == WIDE_STEMS && !is_chance)
        patient->scope = SCOPE_WIDE;
    g_array_set_size(survey->opcode_probes, 0);
    g_array_set_size(survey->register_probes, 0);
}

static void run_surveys(Clinic *clinic, Survey *surveys, size_t count, Reach reach) {
    g_autoptr(GArray) probes = bytes_array_new();
    for (int guide = 0; guide < (int)clinic->judge->setup->roster.count; guide++) {
        Survey *group[SURVEYS_AT_ONCE];
        size_t size = 0;
        for (size_t i = 0; i < count; i++) {
            if (own_outcome(surveys[i].patient)->guide == guide &&
                surveys[i].patient->scope == SCOPE_NARROW && surveys[i].base.size)
                group[size++] = &surveys[i];
            if (size == SURVEYS_AT_ONCE || (size && i + 1 == count)) {
                choose_probes(clinic, group, size, reach);
                size = 0;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        g_array_append_vals(probes, surveys[i].opcode_probes->data, surveys[i].opcode_probes->len);
        g_array_append_vals(probes, surveys[i].register_probes->data,
                            surveys[i].register_probes->len);
    }
    outcomes_learn(clinic, probes);
    for (size_t i = 0; i < count; i++)
        if (surveys[i].patient->scope == SCOPE_NARROW)
            read_probes(clinic, &surveys[i], reach);
}

void find_scopes(Clinic *clinic, const GPtrArray *patients) {
    g_autofree Survey *surveys = g_new(Survey, patients->len);
    for (size_t i = 0; i < patients->len; i++) {
        Patient *patient = patients->pdata[i];
        surveys[i] = (Survey){patient, patient->input, bytes_array_new(), bytes_array_new()};
        add_stem(&surveys[i], own_outcome(patient)->stem);
    }
    run_surveys(clinic, surveys, patients->len, ONE_BIT);
    run_surveys(clinic, surveys, patients->len, TWO_BITS);
    bool has_opcode_bytes = clinic->isa->prefix_bytes.size;
    for (size_t i = 0; !has_opcode_bytes && i < patients->len; i++)
        surveys[i].base = surveys[i].sibling;
    run_surveys(clinic, surveys, patients->len, has_opcode_bytes ? ONE_BYTE : TWO_BITS);
    for (size_t i = 0; i < patients->len; i++) {
        g_array_unref(surveys[i].opcode_probes);
        g_array_unref(surveys[i].register_probes);
    }
}
