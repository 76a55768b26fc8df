#include "gate/replay.h"

#include "gate/pairing.h"
#include "report/title.h"

enum { BATCH_SIZE = 8192 };

/* Whether two causes differ at most in their scope. A baseline has only the title to go by. */
static bool is_same_fault(const KnownCause *cause, const Diagnosis *today) {
    return g_str_has_prefix(cause->title, key_phrase(&today->key).text);
}

/* An answer that has not changed cannot be a new bug, whatever it is called now. One that has
 * changed must be wrong in the old way, or an old example would vouch for a new bug that hits it.
 */
static bool is_same_bug(const KnownCause *cause, const Example *old, const Replay *replay) {
    const Diagnosis *today = &replay->diagnosis;
    /* An example's digest is of its text, so it says nothing of its details. */
    if (today->key.verdict == VERDICT_WRONG_DETAILS)
        return g_str_equal(today->id.text, cause->id) || is_same_fault(cause, today);
    if (replay->has_old_answer || g_str_equal(today->id.text, cause->id))
        return true;
    return today->key.verdict == cause->verdict &&
           (!*old->answer.text || is_same_fault(cause, today));
}

/* Of an answer's diagnoses, the one that the cause is about, or else the first. */
static Diagnosis choose_diagnosis(const KnownCause *cause, const Diagnosis *first) {
    const Diagnosis *chosen = diagnosis_with_id(first, cause->id);
    for (const Diagnosis *own = first; first->next && own && !chosen; own = own->next)
        chosen = is_same_fault(cause, own) ? own : NULL;
    Diagnosis diagnosis = *(chosen ? chosen : first);
    diagnosis.next = NULL;
    return diagnosis;
}

/* Each replay comes with its old example. */
static void replay_batch(Diagnoser *diagnoser, const Known *known, Replay *replays, size_t count) {
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        input_append(inputs, replays[i].example.input);
    g_autoptr(JudgedBatch) judged = judge_inputs(diagnoser->judge, inputs);
    g_autofree Diagnosis *diagnoses = diagnose(diagnoser, judged);
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        Replay *replay = &replays[i];
        Example old = replay->example;
        Record record;
        record_from_judged(diagnoser->judge->setup, judged, i, reasons, &record);
        replay->example.answer = answer_digest(&record.of[replay->decoder]);
        const KnownCause *cause = known_cause_at(known, replay->cause);
        bool is_of_details = cause->verdict == VERDICT_WRONG_DETAILS;
        replay->diagnosis =
            choose_diagnosis(cause, &diagnoses[i * judged->decoders + replay->decoder]);
        replay->is_absent = record.of[replay->decoder].is_absent;
        replay->is_rejected = has_decoder(judged->evidence[i].rejecters, replay->decoder);
        replay->has_old_answer = !replay->is_absent && !is_of_details &&
                                 g_str_equal(old.answer.text, replay->example.answer.text);
        replay->is_same_bug = is_same_bug(cause, &old, replay);
    }
}

GArray *replay_examples(const Setup *setup, const Known *known, const int *partners) {
    GArray *replays = g_array_new(FALSE, FALSE, sizeof(Replay));
    for (size_t i = 0; i < known->causes->len; i++) {
        const KnownCause *cause = known_cause_at(known, i);
        int partner = partners[cause->decoder];
        for (size_t j = 0; partner != UNPAIRED && j < cause->examples->len; j++)
            g_array_append_vals(replays, &(Replay){i, (size_t)partner, *example_at(cause, j)}, 1);
    }
    g_auto(Judge) judge = judge_new(setup);
    g_auto(Diagnoser) diagnoser = diagnoser_new(&judge);
    for (size_t first = 0; first < replays->len; first += BATCH_SIZE)
        replay_batch(&diagnoser, known, &g_array_index(replays, Replay, first),
                     MIN(replays->len - first, BATCH_SIZE));
    return replays;
}
