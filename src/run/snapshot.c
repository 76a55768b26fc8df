#include "run/snapshot.h"

static void transcribe_tally(Tape *tape, Tally *tally) {
    uint64_t *counts[] = {
        &tally->generated,          &tally->inputs, &tally->formats,        &tally->findings,
        &tally->blaming_findings,   &tally->causes, &tally->blaming_causes, &tally->differences,
        &tally->unique_differences, &tally->decodes};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        tape_word(tape, counts[i]);
    for (size_t d = 0; d < MAX_DECODERS; d++)
        for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
            tape_word(tape, &tally->verdicts[d][verdict]);
}

static void transcribe_diagnosis(Tape *tape, Diagnosis *diagnosis) {
    tape_text(tape, diagnosis->id.text, sizeof diagnosis->id.text);
    diagnosis->verdict = (Verdict)tape_number(tape, diagnosis->verdict, VERDICT_COUNT - 1);
    tape_text(tape, diagnosis->phrase, sizeof diagnosis->phrase);
    tape_text(tape, diagnosis->stem, sizeof diagnosis->stem);
    tape_bytes(tape, &diagnosis->finding);
    tape_bytes(tape, &diagnosis->shrunk);
    tape_flag(tape, &diagnosis->steers);
    tape_flag(tape, &diagnosis->is_exotic);
}

static void transcribe_stems(Tape *tape, GHashTable *stems) {
    guint known = 0;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(stems, &known);
    uint64_t count = tape_number(tape, known, UINT32_MAX);
    for (size_t i = 0; i < count && !tape->is_broken; i++) {
        char stem[NAME_CAPACITY];
        g_strlcpy(stem, tape_plays(tape) ? "" : names[i], sizeof stem);
        tape_text(tape, stem, sizeof stem);
        if (tape_plays(tape))
            g_hash_table_add(stems, g_strdup(stem));
    }
}

static void transcribe_cause(Tape *tape, Ledger *ledger, size_t index) {
    Cause *cause = tape_plays(tape) ? &(Cause){0} : ledger->causes->pdata[index];
    cause->decoder = tape_number(tape, cause->decoder, MAX_DECODERS - 1);
    transcribe_diagnosis(tape, &cause->best);
    if (tape_plays(tape)) {
        ledger_add(ledger, cause->decoder, &cause->best);
        cause = g_hash_table_lookup(ledger->by_id, cause->best.id.text);
    }
    tape_word(tape, &cause->count);
    tape_word(tape, &cause->steering);
    transcribe_stems(tape, cause->stems);
    cause->example_count = tape_number(tape, cause->example_count, MOST_EXAMPLES);
    for (size_t i = 0; i < cause->example_count; i++) {
        tape_bytes(tape, &cause->examples[i]);
        tape_text(tape, cause->example_stems[i], sizeof cause->example_stems[i]);
    }
}

void snapshot_transcribe(Tape *tape, Tally *tally, Ledger *ledger) {
    transcribe_tally(tape, tally);
    for (size_t i = 0; i < tally->causes && !tape->is_broken; i++)
        transcribe_cause(tape, ledger, i);
}
