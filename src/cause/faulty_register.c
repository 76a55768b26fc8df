/* A wrong register is the fault of that register, whatever the instruction, if the fault does not
 * move on to the registers that take its place. */
#include "cause/neighbours.h"
#include "cause/patient.h"
#include "text/format.h"

#include <string.h>

enum { FEWEST_PROBES = 2, MOST_PROBES = 6 };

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
static void append_probes(Diagnoser *diagnoser, const Patient *patient, Reach reach,
                          GArray *probes) {
    const Outcome *own = own_outcome(patient);
    const char *name = own->symptom.right_name;
    if (!*name || own->reference == NO_REFERENCE || patient->scope != SCOPE_NARROW)
        return;
    g_autoptr(GArray) flips = bytes_array_new();
    neighbours_append(diagnoser->isa, &patient->input, reach, flips);
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&diagnoser->judge->workers, (size_t)own->reference, flips, &answers);
    uint64_t format = format_hash(diagnoser->isa, answers.at[0].text);
    unsigned own_mentions = mentions(answers.at[0].text, name);
    for (size_t i = 1, full = probes->len + MOST_PROBES; i < flips->len && probes->len < full;
         i++) {
        const Answer *answer = &answers.at[i];
        if (answer->length && mentions(answer->text, name) < own_mentions &&
            format_hash(diagnoser->isa, answer->text) == format) {
            Bytes probe = bytes_cut(bytes_at(flips, i), answer->length);
            g_array_append_val(probes, probe);
        }
    }
}

/* A register that stands twice stays wrong when one of the two changes. */
static bool stays_with_register(const Diagnoser *diagnoser, const Patient *patient,
                                const Bytes *probes, size_t count) {
    const Outcome *own = own_outcome(patient);
    size_t moved = 0;
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &outcomes_of(diagnoser, &probes[i])[patient->decoder];
        moved += fail_alike(outcome, own) &&
                 !g_str_equal(outcome->symptom.right_name, own->symptom.right_name);
    }
    return 3 * moved < count;
}

void find_faulty_registers(Diagnoser *diagnoser, const GPtrArray *patients) {
    g_autoptr(GArray) probes = bytes_array_new();
    g_autofree size_t *starts = g_new0(size_t, patients->len + 1);
    for (size_t i = 0; i < patients->len; i++) {
        append_probes(diagnoser, patients->pdata[i], ONE_BIT, probes);
        /* An alias may stand for one register in two fields. */
        if (probes->len < starts[i] + FEWEST_PROBES)
            append_probes(diagnoser, patients->pdata[i], TWO_BITS,
                          g_array_set_size(probes, (guint)starts[i]));
        starts[i + 1] = probes->len;
    }
    outcomes_learn(diagnoser, probes);
    for (size_t i = 0; i < patients->len; i++) {
        Patient *patient = patients->pdata[i];
        size_t count = starts[i + 1] - starts[i];
        if (count >= FEWEST_PROBES &&
            stays_with_register(diagnoser, patient, bytes_at(probes, starts[i]), count))
            patient->scope = SCOPE_REGISTER;
    }
}
