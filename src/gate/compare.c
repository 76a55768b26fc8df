#include "gate/compare.h"

#include "gate/baseline.h"
#include "gate/kept.h"
#include "gate/pairing.h"
#include "gate/parts.h"
#include "gate/standings.h"
#include "report/title.h"
#include "store/verdicts.h"

typedef struct {
    const Comparison *plan;
    GArray *replays;
    json_t *met;       /* from each id of today's run to its record */
    json_t *met_today; /* the set of those ids as this release would give them, where they differ */
    json_t *vouched;   /* the set of today's ids that are old bugs */
    json_t *carried;
    json_t *result;
} Sorting;

static void list(const Sorting *sorting, const char *group, json_t *entry) {
    json_array_append_new(json_object_get(sorting->result, group), entry);
}

static const char *name_today(const Sorting *sorting, size_t decoder) {
    return sorting->plan->setup->roster.at[decoder].name;
}

static const Replay *replay_at(const Sorting *sorting, size_t index) {
    return &g_array_index(sorting->replays, Replay, index);
}

static void vouch_for_old_bugs(Sorting *sorting) {
    for (size_t i = 0; i < sorting->replays->len; i++) {
        const Replay *replay = replay_at(sorting, i);
        const KnownCause *cause = known_cause_at(sorting->plan->known, replay->cause);
        json_object_set(sorting->vouched, cause->id, json_true());
        if (replay->is_same_bug && *replay->diagnosis.id.text)
            json_object_set(sorting->vouched, replay->diagnosis.id.text, json_true());
    }
}

/* Replays give today's ids, which a run of another release does not use. */
static void translate_ids(const Sorting *sorting) {
    const char *stored = NULL;
    json_t *today = NULL;
    json_object_foreach(sorting->plan->new_ids, stored, today) {
        json_object_set(sorting->met_today, json_string_value(today), json_true());
        if (json_object_get(sorting->vouched, json_string_value(today)))
            json_object_set(sorting->vouched, stored, json_true());
    }
}

static bool run_has_met(const Sorting *sorting, const char *id) {
    return json_object_get(sorting->met, id) || json_object_get(sorting->met_today, id);
}

/* How a known cause fared. */
typedef struct {
    const Replay *showing; /* an example that still shows it */
    const Replay *lost;    /* one that was misread, and is now rejected although it is valid */
    bool answers_as_before;
    bool is_masked; /* a new bug has taken an example, so it cannot tell */
    bool is_untold; /* the decoder cannot be told where an example lies */
    bool needs_details;
    bool is_unmet; /* an example shows it under an id that today's run lacks */
} Fate;

static Fate fate_of(const Sorting *sorting, size_t first, size_t end) {
    Fate fate = {0};
    for (size_t i = first; i < end; i++) {
        const Replay *replay = replay_at(sorting, i);
        const char *id = replay->diagnosis.id.text;
        const KnownCause *cause = known_cause_at(sorting->plan->known, replay->cause);
        bool blames = verdict_blames(replay->diagnosis.key.verdict);
        if (replay->is_same_bug && *id && (blames || !verdict_blames(cause->verdict))) {
            fate.showing = fate.showing ? fate.showing : replay;
            fate.is_unmet |= !run_has_met(sorting, id);
        }
        bool was_misread =
            cause->verdict == VERDICT_WRONG_TEXT || cause->verdict == VERDICT_WRONG_LENGTH;
        if (was_misread && replay->is_rejected && !replay->has_old_answer && !replay->is_same_bug &&
            !fate.lost && replay->diagnosis.key.verdict != VERDICT_CORRECT)
            fate.lost = replay;
        fate.answers_as_before |= replay->has_old_answer;
        fate.needs_details |=
            cause->verdict == VERDICT_WRONG_DETAILS && !sorting->plan->setup->details;
        fate.is_untold |= replay->is_absent;
        fate.is_masked |= blames && !json_object_get(sorting->vouched, id);
    }
    return fate;
}

static json_t *known_json(const Sorting *sorting, const KnownCause *cause, size_t decoder) {
    json_t *entry =
        json_pack("{ss ss ss ss ss}", "id", cause->id, "decoder", name_today(sorting, decoder),
                  "verdict", verdict_name(cause->verdict), "title", cause->title, "witness",
                  bytes_hex(&example_at(cause, 0)->input.bytes).text);
    json_set_placement(entry, &example_at(cause, 0)->input);
    if (cause->is_intended)
        json_object_set(entry, "intended", json_true());
    if (cause->line)
        json_object_set_new(entry, "line", json_integer((json_int_t)cause->line));
    return entry;
}

/* Why a cause that nothing shows today is not fixed; NULL if it is. */
static const char *doubt_about(const Fate *fate, const Decoder *decoder) {
    if (fate->needs_details)
        return "it shows only under --details";
    if (health_is_broken(decoder->health))
        return "the decoder is broken, so it was not asked";
    if (fate->is_masked)
        return "a new cause hides whether it is fixed";
    if (fate->answers_as_before)
        return "the decoder answers as before, but today's references do not fault that";
    return fate->is_untold ? "the decoder can no longer be told its address or context" : NULL;
}

/* `remark` may be NULL. */
static void list_lost(const Sorting *sorting, const Kept *kept, const char *remark) {
    json_t *entry =
        json_pack("{ss ss ss ss*}", "decoder", name_today(sorting, kept->decoder), "mnemonic",
                  kept->mnemonic, "witness", bytes_hex(&kept->input.bytes).text, "remark", remark);
    json_set_placement(entry, &kept->input);
    list(sorting, "lost", entry);
}

static void sort_kept(const Sorting *sorting) {
    const Comparison *plan = sorting->plan;
    DecoderSet silent = silent_decoders(plan->setup, plan->run);
    for (size_t i = 0; i < plan->kept->len; i++) {
        const Kept *kept = kept_at(plan->kept, i);
        silent &= ~only_decoder(kept->decoder);
        if (plan->is_lost[i])
            list_lost(sorting, kept, NULL);
        else
            baseline_carry_kept(sorting->carried, kept, name_today(sorting, kept->decoder));
    }
    FOR_EACH_DECODER (d, silent) {
        list_lost(sorting, &(Kept){d, KNOWN_INSTRUCTION, {plan->setup->isa->known_bytes}},
                  "it decoded nothing in the whole run");
    }
}

/* Its replays are those from `first` to `end`. */
static void sort_known_cause(const Sorting *sorting, size_t first, size_t end) {
    const KnownCause *cause =
        known_cause_at(sorting->plan->known, replay_at(sorting, first)->cause);
    size_t decoder = replay_at(sorting, first)->decoder;
    Fate fate = fate_of(sorting, first, end);
    bool is_met = json_object_get(sorting->met, cause->id);
    json_t *entry = known_json(sorting, cause, decoder);
    const char *remark = is_met || fate.showing
                             ? NULL
                             : doubt_about(&fate, &sorting->plan->setup->roster.at[decoder]);
    if (!is_met && !fate.showing && !remark && fate.lost) {
        list_lost(sorting, &(Kept){decoder, fate.lost->diagnosis.stem, fate.lost->example.input},
                  "its text was wrong, and a rejection does not fix that");
        json_decref(entry);
        return;
    }
    if (!is_met && !fate.showing && !remark) {
        list(sorting, "fixed", entry);
        return;
    }
    const char *id_today = is_met ? cause->id : NULL;
    if (!is_met && fate.showing)
        id_today = fate.showing->diagnosis.id.text;
    json_object_update_new(entry, json_pack("{ss? ss*}", "new_id", id_today, "remark", remark));
    list(sorting, "unchanged", entry);
    if (!is_met && (fate.is_unmet || !fate.showing))
        baseline_carry_cause(sorting->carried, cause, name_today(sorting, decoder));
    else
        baseline_carry_notes(sorting->carried, id_today, cause);
}

static void sort_known_causes(const Sorting *sorting) {
    for (size_t first = 0, end = 0; first < sorting->replays->len; first = end) {
        while (end < sorting->replays->len &&
               replay_at(sorting, end)->cause == replay_at(sorting, first)->cause)
            end++;
        sort_known_cause(sorting, first, end);
    }
}

typedef struct {
    int previous;
    json_t *alike; /* for each id, whether the builds agree on all findings that both were asked */
} Changes;

static void note_changes(const Record *record, void *context) {
    const Changes *changes = context;
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *own = &record->of[d];
        const Decoding *previous = &record->of[changes->previous];
        if (own->cause && !previous->is_absent &&
            !json_is_false(json_object_get(changes->alike, own->cause)))
            json_object_set(
                changes->alike, own->cause,
                json_boolean(g_str_equal(answer_digest(own).text, answer_digest(previous).text)));
    }
}

/* Why a cause that the baseline lacks is still not new; NULL if it is. */
static const char *excuse_for(const Comparison *plan, const json_t *record, const json_t *alike,
                              const json_t *parts) {
    Input witness = json_input(record, "witness");
    if (plan->known->is_format_1 && !input_is_plain(&witness))
        return "it needs an address or a context, and the release that made the baseline or the "
               "old run tried none";
    if (json_object_get(parts, json_text(record, "id")))
        return "it may be a part of a wide cause, which an earlier release grouped otherwise";
    if (plan->previous >= 0 && !decoder_takes(&plan->setup->roster.at[plan->previous], &witness))
        return "not in the baseline, but the previous build cannot be told its address or context";
    if (json_is_true(json_object_get(alike, json_text(record, "id"))))
        return "not in the baseline, but the previous build answers alike";
    return NULL;
}

/* The records of the causes that no example vouches for, by id. */
static json_t *unvouched_causes(const Sorting *sorting) {
    const Comparison *plan = sorting->plan;
    json_t *unvouched = json_object();
    const char *id = NULL;
    json_t *record = NULL;
    json_object_foreach(sorting->met, id, record) {
        int decoder = roster_find(&plan->setup->roster, json_text(record, "decoder"));
        if (decoder >= 0 && has_decoder(plan->compared, (size_t)decoder) &&
            !json_object_get(sorting->vouched, id))
            json_object_set(unvouched, id, record);
    }
    return unvouched;
}

static void sort_met_causes(const Sorting *sorting) {
    const Comparison *plan = sorting->plan;
    g_autoptr(json_t) alike = json_object();
    if (plan->previous >= 0)
        store_visit_records(plan->run, note_changes, &(Changes){plan->previous, alike});
    g_autoptr(json_t) unvouched = unvouched_causes(sorting);
    g_autoptr(json_t) parts = NULL;
    if (plan->known->is_format_1 && !json_object_size(plan->new_ids))
        parts = find_parts_of_old_causes(plan->setup, plan->known, sorting->replays, unvouched);
    const char *id = NULL;
    json_t *record = NULL;
    json_object_foreach(unvouched, id, record) {
        json_t *entry = json_pick(
            record, "id decoder verdict class title count witness at after seen expected");
        const char *excuse = excuse_for(plan, record, alike, parts);
        if (excuse)
            json_object_update_new(entry, json_pack("{ss ss}", "new_id", id, "remark", excuse));
        list(sorting, excuse ? "unchanged" : "new", entry);
    }
}

/* An example that has gone wrong in a new way is a new cause, even if the run missed that. */
static void list_unmet_new_causes(const Sorting *sorting) {
    g_autoptr(json_t) listed = json_object();
    g_autoptr(Known) found = known_new();
    for (size_t i = 0; i < sorting->replays->len; i++) {
        const Replay *replay = replay_at(sorting, i);
        const Diagnosis *today = &replay->diagnosis;
        const char *id = today->id.text;
        if (!verdict_blames(today->key.verdict) || json_object_get(sorting->vouched, id) ||
            run_has_met(sorting, id) || json_object_get(listed, id))
            continue;
        json_object_set(listed, id, json_true());
        KnownCause *cause =
            known_add_cause(found, "", today->key.verdict, id, key_phrase(&today->key).text);
        g_array_append_vals(cause->examples, &replay->example, 1);
        json_t *entry = known_json(sorting, cause, replay->decoder);
        json_object_update_new(entry, json_pack("{si ss}", "count", 0, "remark",
                                                "the run missed it, but an old example shows it"));
        list(sorting, "new", entry);
        baseline_carry_cause(sorting->carried, cause, name_today(sorting, replay->decoder));
    }
}

static void list_pairs(const Sorting *sorting) {
    const Comparison *plan = sorting->plan;
    for (size_t d = 0; d < plan->known->decoders->len; d++) {
        if (plan->partners[d] == UNPAIRED)
            continue;
        const KnownDecoder *old = known_decoder_at(plan->known, d);
        const Decoder *today = &plan->setup->roster.at[plan->partners[d]];
        list(sorting, "pairs", pair_of_decoders_json(old, today));
    }
}

static void carry_unpaired_causes(const Sorting *sorting) {
    const Known *known = sorting->plan->known;
    for (size_t i = 0; i < known->causes->len; i++) {
        const KnownCause *cause = known_cause_at(known, i);
        if (sorting->plan->partners[cause->decoder] == UNPAIRED)
            baseline_carry_cause(sorting->carried, cause,
                                 known_decoder_at(known, cause->decoder)->name);
    }
    for (size_t i = 0; i < known->kept->len; i++) {
        const Kept *kept = kept_at(known->kept, i);
        if (sorting->plan->partners[kept->decoder] == UNPAIRED)
            baseline_carry_kept(sorting->carried, kept,
                                known_decoder_at(known, kept->decoder)->name);
    }
}

json_t *compare_causes(const Comparison *comparison) {
    g_autoptr(GArray) replays =
        replay_examples(comparison->setup, comparison->known, comparison->partners);
    g_autoptr(json_t) records = store_causes(comparison->run);
    g_autoptr(json_t) met = json_object();
    for (size_t i = 0; i < json_array_size(records); i++)
        json_object_set(met, json_text(json_array_get(records, i), "id"),
                        json_array_get(records, i));
    g_autoptr(json_t) met_today = json_object();
    g_autoptr(json_t) vouched = json_object();
    json_t *carried = baseline_carried_new(comparison->known);
    json_t *result = json_pack("{s[] s[] s[] s[] s[] so}", "pairs", "new", "fixed", "unchanged",
                               "lost", "carried", carried);
    Sorting sorting = {comparison, replays, met, met_today, vouched, carried, result};
    json_object_set_new(result, "standings", standings_from_replays(comparison->known, replays));
    list_pairs(&sorting);
    vouch_for_old_bugs(&sorting);
    translate_ids(&sorting);
    sort_known_causes(&sorting);
    sort_met_causes(&sorting);
    list_unmet_new_causes(&sorting);
    if (comparison->kept)
        sort_kept(&sorting);
    carry_unpaired_causes(&sorting);
    return result;
}
