#include "run/snapshot.h"

#include "report/title.h"

static void transcribe_tally(Serializer *serializer, Tally *tally) {
    uint64_t *counts[] = {
        &tally->generated,          &tally->inputs, &tally->formats,        &tally->findings,
        &tally->blaming_findings,   &tally->causes, &tally->blaming_causes, &tally->differences,
        &tally->unique_differences, &tally->decodes};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        serializer_word(serializer, counts[i]);
    for (size_t d = 0; d < MAX_DECODERS; d++)
        for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
            serializer_word(serializer, &tally->verdicts[d][verdict]);
}

static void transcribe_diagnosis(Serializer *serializer, Diagnosis *diagnosis) {
    serializer_text(serializer, diagnosis->id.text, sizeof diagnosis->id.text);
    Verdict verdict =
        (Verdict)serializer_number(serializer, diagnosis->key.verdict, VERDICT_COUNT - 1);
    Phrase phrase = serializer_reads(serializer) ? (Phrase){""} : key_phrase(&diagnosis->key);
    serializer_text(serializer, phrase.text, sizeof phrase.text);
    if (serializer_reads(serializer))
        diagnosis->key = key_of_phrase(verdict, phrase.text);
    serializer_flag(serializer, &diagnosis->key.is_lenient);
    serializer_text(serializer, diagnosis->stem, sizeof diagnosis->stem);
    serializer_input(serializer, &diagnosis->finding);
    serializer_bytes(serializer, &diagnosis->simplest);
    serializer_flag(serializer, &diagnosis->steers);
    serializer_flag(serializer, &diagnosis->is_exotic);
}

static void transcribe_stems(Serializer *serializer, GHashTable *stems) {
    guint known = 0;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(stems, &known);
    uint64_t count = serializer_number(serializer, known, UINT32_MAX);
    for (size_t i = 0; i < count && !serializer->is_broken; i++) {
        char stem[NAME_CAPACITY];
        g_strlcpy(stem, serializer_reads(serializer) ? "" : names[i], sizeof stem);
        serializer_text(serializer, stem, sizeof stem);
        if (serializer_reads(serializer))
            g_hash_table_add(stems, g_strdup(stem));
    }
}

static void transcribe_cause(Serializer *serializer, Ledger *ledger, size_t index) {
    Cause *cause = serializer_reads(serializer) ? &(Cause){0} : ledger->causes->pdata[index];
    cause->decoder = serializer_number(serializer, cause->decoder, MAX_DECODERS - 1);
    transcribe_diagnosis(serializer, &cause->best);
    if (serializer_reads(serializer)) {
        ledger_add(ledger, cause->decoder, &cause->best);
        cause = g_hash_table_lookup(ledger->by_id, cause->best.id.text);
    }
    serializer_word(serializer, &cause->count);
    serializer_word(serializer, &cause->steering);
    transcribe_stems(serializer, cause->stems);
    cause->example_count = serializer_number(serializer, cause->example_count, MOST_EXAMPLES);
    for (size_t i = 0; i < cause->example_count; i++) {
        serializer_input(serializer, &cause->examples[i]);
        serializer_text(serializer, cause->example_stems[i], sizeof cause->example_stems[i]);
    }
}

void snapshot_transcribe(Serializer *serializer, Tally *tally, Ledger *ledger) {
    transcribe_tally(serializer, tally);
    for (size_t i = 0; i < tally->causes && !serializer->is_broken; i++)
        transcribe_cause(serializer, ledger, i);
}
