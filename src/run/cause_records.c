#include "run/cause_records.h"

#include "report/cause_json.h"
#include "report/contrast.h"
#include "report/expected.h"

/* So that a run ends soon after its time, whatever it has found. The rest keep a stored finding as
 * their witness. */
enum { MOST_FINISHED = 1500 };

typedef struct {
    GPtrArray *ranked;
    json_t *records;
    size_t tasks;
} Finishing;

json_t *cause_records_draft(const Setup *setup, const Ledger *ledger) {
    DecoderNames decoders = decoder_names_of_setup(setup);
    g_autoptr(GPtrArray) ranked = ledger_ranked(ledger);
    json_t *records = json_array();
    for (size_t i = 0; i < ranked->len; i++)
        json_array_append_new(records, cause_json(&decoders, ranked->pdata[i], i + 1));
    return records;
}

/* Task t takes every cause whose index is t modulo the tasks, as the blaming ones cost most. */
static void finish_task(Diagnoser *diagnoser, size_t task, void *context) {
    const Finishing *finishing = context;
    const Setup *setup = diagnoser->judge->setup;
    g_autoptr(GArray) witnesses = g_array_new(FALSE, TRUE, sizeof(Witness));
    for (size_t i = task; i < MIN(finishing->ranked->len, MOST_FINISHED); i += finishing->tasks)
        g_array_append_vals(witnesses, &(Witness){.cause = finishing->ranked->pdata[i]}, 1);
    g_autofree Diagnosis *diagnoses = NULL;
    g_autoptr(JudgedBatch) judged =
        witnesses_prepare(diagnoser, (Witness *)witnesses->data, witnesses->len, &diagnoses);
    DecoderNames decoders = decoder_names_of_setup(setup);
    g_autoptr(GString) reasons = g_string_new(NULL);
    g_autoptr(json_t) expected = expected_texts(setup, judged, (Witness *)witnesses->data);
    for (size_t i = 0; i < witnesses->len; i++) {
        const Witness *witness = &g_array_index(witnesses, Witness, i);
        json_t *object = json_array_get(finishing->records, task + i * finishing->tasks);
        Record record;
        record_with_causes(setup, judged, diagnoses, i, reasons, &record);
        /* A decoder that is not deterministic may be right this time. A stored finding shows it. */
        if (record.of[witness->cause->decoder].verdict == VERDICT_CORRECT)
            continue;
        cause_json_add_witness(object, &decoders, witness, &record, setup->isa);
        json_object_update(object, json_array_get(expected, i));
        const CauseKey *key = &diagnoses[i * judged->decoders + witness->cause->decoder].key;
        g_autofree char *contrast =
            witness_contrast(diagnoser->judge, &judged->evidence[i], witness, key);
        cause_json_add_contrast(object, contrast);
    }
}

json_t *cause_records_finish(const Setup *setup, const Ledger *ledger, ThreadPool *pool,
                             size_t tasks) {
    enum { FEWEST_CAUSES_A_TASK = 32 };
    g_autoptr(GPtrArray) ranked = ledger_ranked(ledger);
    Finishing finishing = {
        ranked, cause_records_draft(setup, ledger),
        MIN(tasks, (ranked->len + FEWEST_CAUSES_A_TASK - 1) / FEWEST_CAUSES_A_TASK)};
    thread_pool_run(pool, finishing.tasks, finish_task, NULL, &finishing);
    return finishing.records;
}
