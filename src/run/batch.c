#include "run/batch.h"

#include "base/process.h"
#include "run/merge_data.h"
#include "store/pack.h"

/* Of the other records only the input is kept, and that counts as right for every decoder. */
static bool is_worth_keeping(const Record *record, DecoderSet under_test) {
    FOR_EACH_DECODER (d, under_test) {
        if (record->of[d].is_absent)
            return true;
    }
    return record_is_finding(record, under_test);
}

void batch_judge(Batch *batch, Diagnoser *diagnoser, bool is_shard) {
    const Setup *setup = diagnoser->judge->setup;
    double started = wall_seconds();
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < batch->count; i++)
        g_array_append_vals(inputs, &batch->admissions[i].input, 1);
    g_autoptr(JudgedBatch) judged = judge_inputs(diagnoser->judge, inputs);
    g_autofree Diagnosis *diagnoses = diagnose(diagnoser, judged);
    batch->ledger = ledger_new();
    for (size_t i = 0; i < judged->count * judged->decoders; i++)
        if (*diagnoses[i].id.text)
            ledger_add(batch->ledger, i % judged->decoders, &diagnoses[i]);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) merge_data = g_string_new(NULL);
    g_autoptr(GString) reasons = g_string_new(NULL);
    batch->is_difference = g_new(bool, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        Record record;
        record_with_causes(setup, judged, diagnoses, i, reasons, &record);
        tally_record(&batch->tally, &record, setup->under_test);
        batch->is_difference[i] = record_is_difference(&record, setup->under_test);
        pack_add(lines, &record,
                 batch->is_difference[i] || is_worth_keeping(&record, setup->under_test));
        if (is_shard)
            merge_data_add(merge_data, &batch->admissions[i], &record,
                           &diagnoses[i * judged->decoders]);
    }
    batch->records = pack_compress(lines);
    batch->merge_data = is_shard ? pack_compress(merge_data) : NULL;
    batch->seconds = wall_seconds() - started;
}

void batch_clear(Batch *batch) {
    g_clear_pointer(&batch->records, g_bytes_unref);
    g_clear_pointer(&batch->merge_data, g_bytes_unref);
    g_clear_pointer(&batch->is_difference, g_free);
    g_clear_pointer(&batch->ledger, ledger_free);
}
