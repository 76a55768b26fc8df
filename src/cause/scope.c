/* A fault is wide if two other mnemonics nearby show it too. A few neighbours one bit away are
 * tried first, and more up to two bits away only if that leaves it narrow. Last come the other
 * values of each byte, where opcodes are whole bytes; elsewhere, the neighbours of the one
 * neighbour that shows it, so that the members of a small family agree. */
#include "cause/cousins.h"
#include "cause/neighbours.h"
#include "text/format.h"

#include <string.h>

enum { WIDE_STEMS = 3, FIRST_PROBES = 6, SURVEYS_AT_ONCE = 64 };

typedef struct {
    Patient *patient;
    Bytes base; /* whose neighbours are tried */
    GArray *probes;
    char stems[WIDE_STEMS][NAME_CAPACITY];
    size_t stem_count;
    Bytes sibling; /* a neighbour with another stem that shares the fault */
} Survey;

/* Appends the first of `neighbours`, which is the survey's base, and those with other mnemonics. */
static void append_cousins(const Isa *isa, const Bytes *neighbours, const Answer *answers,
                           size_t count, GArray *cousins) {
    Span own = mnemonic_of(isa, answers[0].text);
    for (size_t i = 0; i < count; i++) {
        Span mnemonic = mnemonic_of(isa, answers[i].length ? answers[i].text : "");
        if (i == 0 || (mnemonic.size && !span_equal(mnemonic, own)))
            g_array_append_val(cousins, neighbours[i]);
    }
}

/* The surveys share one scout. A wrong operand is sought under other heads too, since an
 * instruction may be alone in its table. */
static void choose_probes(Diagnoser *diagnoser, Survey **surveys, size_t count, Reach reach) {
    g_autoptr(GArray) neighbours = bytes_array_new();
    size_t starts[SURVEYS_AT_ONCE + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const Outcome *own = own_outcome(surveys[i]->patient);
        Bytes instruction = bytes_cut(&surveys[i]->base, MIN(own->length, surveys[i]->base.size));
        neighbours_append(diagnoser->isa, &instruction,
                          reach == ONE_BYTE && own->symptom.operand ? OTHER_HEAD : reach,
                          neighbours);
        starts[i + 1] = neighbours->len;
    }
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&diagnoser->judge->workers, (size_t)scout_of(surveys[0]->patient),
                         neighbours, &answers);
    g_autoptr(GArray) cousins = bytes_array_new();
    size_t cousin_starts[SURVEYS_AT_ONCE + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        append_cousins(diagnoser->isa, bytes_at(neighbours, starts[i]), &answers.at[starts[i]],
                       starts[i + 1] - starts[i], cousins);
        cousin_starts[i + 1] = cousins->len;
    }
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all_bytes(&diagnoser->judge->workers, cousins, &table);
    for (size_t i = 0; i < count; i++)
        cousins_choose(diagnoser, surveys[i]->patient,
                       &(Cousins){bytes_at(cousins, 0), &table, cousin_starts[i],
                                  cousin_starts[i + 1], .must_keep_operand = reach == ONE_BYTE},
                       reach == ONE_BIT ? FIRST_PROBES : MOST_COUSINS_CHOSEN, surveys[i]->probes);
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

/* Two mnemonics are one cause, named after the first, only if they are akin. Further away, two
 * faults may meet by chance. */
static void name_after_kin(Patient *patient, const char *stem, Reach reach) {
    bool is_akin = reach == ONE_BIT ||
                   (reach == TWO_BITS && strncmp(stem, own_outcome(patient)->own_stem, 2) == 0);
    if (is_akin && strcmp(stem, patient->scope_name) < 0)
        g_strlcpy(patient->scope_name, stem, NAME_CAPACITY);
}

static void read_probes(const Diagnoser *diagnoser, Survey *survey, Reach reach) {
    Patient *patient = survey->patient;
    const Outcome *own = own_outcome(patient);
    size_t sharers = 0;
    for (size_t i = 0; i < survey->probes->len; i++) {
        const Bytes *probe = bytes_at(survey->probes, i);
        const Outcome *outcome = &outcomes_of(diagnoser, probe)[patient->decoder];
        if (outcome->verdict != own->verdict || !(outcome->symptom.kinds >> own->symptom.kind & 1))
            continue;
        sharers++;
        if (outcome->symptom.in_address == own->symptom.in_address)
            name_after_kin(patient, outcome->own_stem, reach);
        if (add_stem(survey, outcome->own_stem))
            survey->sibling = *probe;
    }
    bool is_chance = reach == ONE_BYTE && 4 * sharers < survey->probes->len;
    if (survey->stem_count == WIDE_STEMS && !is_chance)
        patient->scope = SCOPE_WIDE;
    g_array_set_size(survey->probes, 0);
}

static void run_surveys(Diagnoser *diagnoser, Survey *surveys, size_t count, Reach reach) {
    for (int scout = 0; scout < (int)diagnoser->judge->setup->roster.count; scout++) {
        g_autoptr(GPtrArray) group = g_ptr_array_new();
        for (size_t i = 0; i < count; i++)
            if (scout_of(surveys[i].patient) == scout &&
                surveys[i].patient->scope == SCOPE_NARROW && surveys[i].base.size)
                g_ptr_array_add(group, &surveys[i]);
        for (size_t i = 0; i < group->len; i += SURVEYS_AT_ONCE)
            choose_probes(diagnoser, (Survey **)group->pdata + i,
                          MIN(group->len - i, SURVEYS_AT_ONCE), reach);
    }
    g_autoptr(GArray) probes = bytes_array_new();
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(probes, surveys[i].probes->data, surveys[i].probes->len);
    outcomes_learn(diagnoser, probes);
    for (size_t i = 0; i < count; i++)
        if (surveys[i].patient->scope == SCOPE_NARROW)
            read_probes(diagnoser, &surveys[i], reach);
}

void find_scopes(Diagnoser *diagnoser, const GPtrArray *patients) {
    g_autofree Survey *surveys = g_new(Survey, patients->len);
    for (size_t i = 0; i < patients->len; i++) {
        Patient *patient = patients->pdata[i];
        surveys[i] = (Survey){patient, patient->input, bytes_array_new()};
        add_stem(&surveys[i], own_outcome(patient)->own_stem);
    }
    run_surveys(diagnoser, surveys, patients->len, ONE_BIT);
    run_surveys(diagnoser, surveys, patients->len, TWO_BITS);
    bool has_opcode_bytes = diagnoser->isa->encoding.prefix_bytes.size;
    for (size_t i = 0; !has_opcode_bytes && i < patients->len; i++)
        surveys[i].base = surveys[i].sibling;
    run_surveys(diagnoser, surveys, patients->len, has_opcode_bytes ? ONE_BYTE : TWO_BITS);
    for (size_t i = 0; i < patients->len; i++)
        g_array_unref(surveys[i].probes);
}
