#include "run/batch.h"

#include "base/process.h"
#include "run/merge_data.h"
#include "store/pack.h"

/* Of the other records only the input is kept, and that counts as right for every decoder. A right
 * text is kept for the baseline and the stored answers. */
static bool is_worth_keeping(const Record *record, DecoderSet under_test) {
    FOR_EACH_DECODER (d, under_test) {
        if (record->of[d].is_absent || record->of[d].text)
            return true;
    }
    return record_is_finding(record, under_test);
}

static void count_record(Batch *batch, const Findings *findings, size_t index,
                         const Record *record) {
    const Diagnosis *diagnoses = findings_diagnoses(findings, index);
    for (size_t d = 0; d < record->count; d++)
        for (const Diagnosis *own = &diagnoses[d]; own && record->of[d].cause; own = own->next)
            ledger_add(batch->ledger, d, own);
    tally_record(&batch->tally, record, findings->setup->under_test);
    batch->is_difference[index] = record_is_difference(record, findings->setup->under_test);
}

void batch_judge(Batch *batch, Diagnoser *diagnoser, Untold untold, bool is_shard) {
    DecoderSet under_test = diagnoser->judge->setup->under_test;
    double started = wall_seconds();
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < batch->count; i++)
        g_array_append_vals(inputs, &batch->admissions[i].input, 1);
    g_auto(Findings) findings = findings_new(diagnoser, inputs, untold);
    batch->ledger = ledger_new();
    batch->is_difference = g_new(bool, batch->count);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) merge_data = g_string_new(NULL);
    for (size_t i = 0; i < batch->count; i++) {
        Record record;
        findings_record(&findings, i, &record);
        count_record(batch, &findings, i, &record);
        /* Details are long, and no report shows those of an input that all get right. */
        for (size_t d = 0; !record_is_finding(&record, under_test) && d < record.count; d++)
            record.of[d].aspects = NULL;
        pack_add(lines, &record, batch->is_difference[i] || is_worth_keeping(&record, under_test));
        if (is_shard)
            merge_data_add(merge_data, &batch->admissions[i], &record,
                           findings_diagnoses(&findings, i));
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
