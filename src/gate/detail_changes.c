#include "gate/detail_changes.h"

#include "evidence/details.h"
#include "report/title.h"

void store_details(Judge *judge, size_t decoder, AnswerFile *file, StoredAnswer *stored,
                   size_t count) {
    if (!judge->setup->details || !judge->setup->roster.at[decoder].gives_details)
        return;
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        if (stored[i].text)
            input_append(inputs, stored[i].input);
    g_auto(Answers) answers = {0};
    worker_set_ask_details(&judge->workers, decoder, inputs, &answers);
    for (size_t i = 0, next = 0; i < count; i++)
        if (stored[i].text)
            stored[i].details = known_keep(file->known, details_to_store(&answers.at[next++]));
}

typedef struct {
    const DetailBatch *batch;
    const DecoderDetails *own;
} Faults;

static bool has_fault(Faults faults, const DetailFault *sought) {
    for (size_t i = 0; i < faults.own->count; i++) {
        const DetailFault *fault = details_fault(faults.batch, faults.own, i);
        if (fault->aspect == sought->aspect && fault->should == sought->should &&
            g_str_equal(fault->item, sought->item))
            return true;
    }
    return false;
}

/* One that `others` lack, and by preference one that is no doubt; or NULL. */
static const DetailFault *fault_beyond(Faults faults, Faults others) {
    const DetailFault *found = NULL;
    for (size_t i = 0; i < faults.own->count; i++) {
        const DetailFault *fault = details_fault(faults.batch, faults.own, i);
        if (!has_fault(others, fault) && (!found || (found->is_doubt && !fault->is_doubt)))
            found = fault;
    }
    return found;
}

/* Whether a list has a size or a target depends on what is in it. */
static bool has_lost_a_list(const Units *units, const char *before, const char *now) {
    Claims claims[2];
    claims_parse(units, before ? before : "", &claims[0]);
    claims_parse(units, now ? now : "", &claims[1]);
    return claims[0].provided & ~claims[1].provided &
           ~(1U << ASPECT_MEMORY_SIZE | 1U << ASPECT_TARGET);
}

static DetailChange compare(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                            Faults before, Faults now) {
    DetailChange change = {now.own->is_blamed ? CHANGE_OTHERWISE : CHANGE_RESPELT,
                           before.own->is_blamed ? VERDICT_WRONG_DETAILS : VERDICT_CORRECT,
                           now.own->is_blamed ? VERDICT_WRONG_DETAILS : VERDICT_CORRECT};
    const DetailFault *added = fault_beyond(now, before);
    const DetailFault *gone = fault_beyond(before, now);
    const Units *units = detail_rules_units(diagnoser->judge->setup->details);
    if (added) {
        change.diagnosis = diagnose_fault(diagnoser, evidence, decoder, added, now.own->extension);
        change.reason = added->reason;
        change.after = now.own->is_blamed ? change.after : VERDICT_DISPUTED;
        change.diagnosis.key.verdict = added->is_doubt ? VERDICT_DISPUTED : VERDICT_WRONG_DETAILS;
    } else if (has_lost_a_list(units, before.own->line, now.own->line)) {
        change.diagnosis = diagnose_fault(diagnoser, evidence, decoder, &(DetailFault){0}, NULL);
        change.diagnosis.key = key_of_phrase(VERDICT_UNSUPPORTED, "has lost details");
        change.diagnosis.id = cause_id(&change.diagnosis.key, decoder);
        change.reason = "it no longer provides a list that it did";
    } else if (gone && !gone->is_doubt) {
        change.kind = CHANGE_FIXED;
    }
    change.kind = change.reason ? CHANGE_WORSE : change.kind;
    return change;
}

DetailChange *judge_detail_changes(Diagnoser *diagnoser, const JudgedBatch *judged, size_t decoder,
                                   const Change *changes, AnswerFile *file) {
    g_autofree const char **lines = g_new0(const char *, judged->count + 1);
    for (size_t i = 0; i < judged->count; i++)
        lines[i] = changes[i].before.details;
    g_autoptr(DetailBatch) now = details_judge(diagnoser->judge, judged, NULL);
    g_autoptr(DetailBatch) before =
        details_judge(diagnoser->judge, judged, &(FormerDetails){decoder, lines});
    DetailChange *results = g_new0(DetailChange, judged->count + 1);
    for (size_t i = 0; i < judged->count; i++) {
        size_t place = i * judged->decoders + decoder;
        results[i].kind = CHANGE_RESPELT;
        if (!lines[i] || !judged->evidence[i].of[decoder].normal)
            continue;
        results[i] = compare(diagnoser, &judged->evidence[i], decoder,
                             (Faults){before, &before->of[place]}, (Faults){now, &now->of[place]});
        results[i].reason = results[i].reason ? known_keep(file->known, results[i].reason) : NULL;
    }
    return results;
}
