#include "gate/recheck.h"

#include "base/random.h"
#include "cause/ledger.h"
#include "details/claims_json.h"
#include "gate/detail_changes.h"
#include "gate/pairing.h"
#include "report/title.h"
#include "store/verdicts.h"

/* Once so many are worse, more would tell nothing new. */
enum { ENOUGH_WORSE = 2048, BATCH_SIZE = 4096, MOST_LISTED = 1000 };

static const char *const kind_keys[] = {[CHANGE_WORSE] = "worse",
                                        [CHANGE_FIXED] = "fixed",
                                        [CHANGE_RESPELT] = "respelt",
                                        [CHANGE_ADDED] = "added",
                                        [CHANGE_OTHERWISE] = "otherwise"};

typedef struct {
    StoredAnswer before;
    StoredAnswer after;
    const char *reason;  /* if only its details are worse */
    Diagnosis diagnosis; /* likewise */
} Pair;

/* Of one decoder. */
typedef struct {
    Diagnoser *diagnoser;
    AnswerFile *file;
    GArray *list;
    size_t decoder;
    bool updates;
    GArray *worse; /* of Pair */
    json_t *result;
} Recheck;

static void count(json_t *object, const char *key, uint64_t more) {
    uint64_t sum = json_count(object, key) + more;
    json_object_set_new(object, key, json_integer((json_int_t)sum));
}

static json_t *answer_json(const StoredAnswer *stored) {
    g_autoptr(GString) details = g_string_new(NULL);
    if (stored->details)
        claims_append_json(stored->details, details);
    return json_pack("{si ss? ss so*}", "length", stored->length, "text", stored->text, "verdict",
                     verdict_name(stored->verdict), "details", json_loads(details->str, 0, NULL));
}

static json_t *pair_json(const Recheck *recheck, const Pair *pair) {
    json_t *object =
        json_pack("{ss ss so so ss*}", "decoder",
                  recheck->diagnoser->judge->setup->roster.at[recheck->decoder].name, "hex",
                  bytes_hex(&pair->after.input.bytes).text, "old", answer_json(&pair->before),
                  "new", answer_json(&pair->after), "reason", pair->reason);
    json_set_placement(object, &pair->after.input);
    return object;
}

static void accept_change(const Recheck *recheck, const Change *change, StoredAnswer after) {
    StoredAnswer *stored = stored_at(recheck->list, change->place);
    if (change->flip) {
        stored->rejected_flips &= ~change->flip;
        g_array_append_val(recheck->list, after);
    } else {
        after.rejected_flips = stored->rejected_flips;
        *stored = after;
    }
}

/* A text that is only a prefix is a rejection. */
static ChangeKind kind_of_texts(const Recheck *recheck, const Pair *pair, bool is_lone_prefix) {
    StoredAnswer before = pair->before;
    StoredAnswer after = pair->after;
    after.text = is_lone_prefix ? NULL : after.text;
    if (before.text && !mnemonic_of(recheck->diagnoser->isa, before.text).size)
        before.text = NULL;
    return change_kind(&before, &after);
}

/* It took an extension's instruction for another, as RISC-V's clz for slli, and has stopped. It
 * never had the instruction, so it has not lost it. */
static bool stops_mistaking(const Recheck *recheck, const Pair *pair, const Evidence *evidence) {
    if (!verdict_blames(pair->before.verdict) || !pair->before.text ||
        pair->after.verdict != VERDICT_UNSUPPORTED ||
        !evidence->of[recheck->decoder].support.extension)
        return false;
    Diagnoser *diagnoser = recheck->diagnoser;
    const Input *input = &evidence->input;
    const OwnDialect *own = diagnoser->judge->setup->roster.at[recheck->decoder].own_dialect;
    g_autoptr(GString) text = g_string_new(pair->before.text);
    if (own)
        own_dialect_apply(own, pair->before.text,
                          &(Site){pair->before.length, input->address, &input->bytes}, text, NULL);
    Answer old = {text->str, pair->before.length, ANSWER_DECODED};
    const char *stem = stem_of(
        diagnoser, judge_normalise(diagnoser->judge, recheck->decoder, &old, input->address));
    FOR_EACH_DECODER (d, evidence->readers) {
        if (g_str_equal(stem, stem_of(diagnoser, evidence->of[d].normal)))
            return false;
    }
    return true;
}

/* Details count where the text was right and still is. */
static ChangeKind kind_with_details(ChangeKind kind, const DetailChange *change, Pair *pair) {
    if (kind != CHANGE_RESPELT)
        return kind;
    pair->before.verdict = (uint8_t)change->before;
    pair->after.verdict = (uint8_t)change->after;
    pair->reason = change->reason;
    pair->diagnosis = change->diagnosis;
    return change->kind;
}

static void list_change(const Recheck *recheck, ChangeKind kind, const Pair *pair) {
    count(json_object_get(recheck->result, "counts"), kind_keys[kind], 1);
    json_t *listed = json_object_get(recheck->result, kind_keys[kind]);
    if (kind == CHANGE_WORSE)
        g_array_append_vals(recheck->worse, pair, 1);
    else if (json_array_size(listed) < MOST_LISTED)
        json_array_append_new(listed, pair_json(recheck, pair));
}

static void judge_changes(const Recheck *recheck, const Change *changes, size_t size) {
    Judge *judge = recheck->diagnoser->judge;
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < size; i++)
        input_append(inputs, changes[i].before.input);
    g_autoptr(JudgedBatch) judged = judge_inputs(judge, inputs);
    g_autofree StoredAnswer *today = g_new(StoredAnswer, size);
    for (size_t i = 0; i < size; i++)
        today[i] = stored_answer_of(recheck->file, input_at(inputs, i),
                                    &judged->evidence[i].of[recheck->decoder].answer,
                                    ruling_verdict(&judged_rulings(judged, i)[recheck->decoder]));
    store_details(judge, recheck->decoder, recheck->file, today, size);
    g_autofree DetailChange *details =
        judge->setup->details ? judge_detail_changes(recheck->diagnoser, judged, recheck->decoder,
                                                     changes, recheck->file)
                              : NULL;
    for (size_t i = 0; i < size; i++) {
        const DecoderEvidence *own = &judged->evidence[i].of[recheck->decoder];
        if (own->answer.kind == ANSWER_NOT_ASKED) {
            count(recheck->result, "unjudged", 1);
            continue;
        }
        Pair pair = {changes[i].before, today[i]};
        pair.before.details = details ? pair.before.details : NULL;
        ChangeKind kind = kind_of_texts(recheck, &pair, own->lone_prefix);
        if (kind == CHANGE_WORSE && stops_mistaking(recheck, &pair, &judged->evidence[i]))
            kind = CHANGE_OTHERWISE;
        if (details)
            kind = kind_with_details(kind, &details[i], &pair);
        list_change(recheck, kind, &pair);
        if (recheck->updates)
            accept_change(recheck, &changes[i], today[i]);
    }
}

/* A rejection that nobody contradicts has no cause of its own. */
static Diagnosis diagnosis_of_loss(const Recheck *recheck, const Pair *pair) {
    Diagnosis diagnosis = {.finding = pair->after.input, .simplest = pair->after.input.bytes};
    diagnosis.key =
        key_of_phrase(VERDICT_UNSUPPORTED, "has lost instructions that no reference has");
    diagnosis.id = cause_id(&diagnosis.key, recheck->decoder);
    g_strlcpy(diagnosis.stem,
              stem_of(recheck->diagnoser, pair->before.text ? pair->before.text : ""),
              NAME_CAPACITY);
    return diagnosis;
}

static json_t *cause_of_changes(const Recheck *recheck, const Cause *cause, const Pair *pairs,
                                const Diagnosis *diagnoses, size_t size) {
    json_t *changes = json_array();
    for (size_t i = 0; i < size; i++) {
        if (!g_str_equal(diagnoses[i].id.text, cause->best.id.text))
            continue;
        bool is_best = input_equal(&diagnoses[i].finding, &cause->best.finding);
        json_array_insert_new(changes, is_best ? 0 : json_array_size(changes),
                              pair_json(recheck, &pairs[i]));
    }
    g_autofree char *title = cause_title(cause);
    const json_t *first = json_array_get(changes, 0);
    json_t *record = json_pack(
        "{ss ss ss so ss sI ss so}", "id", cause->best.id.text, "decoder",
        json_text(first, "decoder"), "verdict", verdict_name(cause->best.key.verdict), "class",
        class_json(cause->best.key.verdict, cause->best.key.is_lenient), "title", title, "count",
        (json_int_t)cause->count, "witness", json_text(first, "hex"), "changes", changes);
    json_set_placement(record, &cause->best.finding);
    return record;
}

static void group_worse(const Recheck *recheck) {
    const Pair *pairs = (const Pair *)recheck->worse->data;
    size_t size = MIN(recheck->worse->len, ENOUGH_WORSE);
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < size; i++)
        if (!pairs[i].reason)
            input_append(inputs, pairs[i].after.input);
    g_autoptr(JudgedBatch) judged = judge_inputs(recheck->diagnoser->judge, inputs);
    g_autofree Diagnosis *all = diagnose(recheck->diagnoser, judged);
    g_autofree Diagnosis *own = g_new(Diagnosis, size);
    Ledger *ledger = ledger_new();
    for (size_t i = 0, next = 0; i < size; i++) {
        own[i] = pairs[i].reason ? pairs[i].diagnosis
                                 : all[next++ * judged->decoders + recheck->decoder];
        own[i] = *own[i].id.text ? own[i] : diagnosis_of_loss(recheck, &pairs[i]);
        ledger_add(ledger, recheck->decoder, &own[i]);
    }
    g_autoptr(GPtrArray) ranked = ledger_ranked(ledger);
    for (size_t i = 0; i < ranked->len; i++)
        json_array_append_new(json_object_get(recheck->result, "worse"),
                              cause_of_changes(recheck, ranked->pdata[i], pairs, own, size));
    ledger_free(ledger);
}

/* In no order of the file's, so that the first few stand for all. */
static int compare_hashes(const void *a, const void *b) {
    uint64_t left = input_hash(&((const Change *)a)->before.input, 0);
    uint64_t right = input_hash(&((const Change *)b)->before.input, 0);
    return (left > right) - (left < right);
}

static void recheck_decoder(const Recheck *recheck) {
    Judge *judge = recheck->diagnoser->judge;
    uint64_t replayed = 0;
    g_autoptr(GArray) changes = find_changes(judge->setup->isa, &judge->workers, recheck->decoder,
                                             recheck->list, judge->setup->details, &replayed);
    /* The changes hold all its failures, so their share now says nothing. */
    health_close(judge->setup->roster.at[recheck->decoder].health);
    count(recheck->result, "replayed", replayed);
    count(recheck->result, "changed", changes->len);
    g_array_sort(changes, compare_hashes);
    size_t first = 0;
    for (; first < changes->len && (recheck->updates || recheck->worse->len < ENOUGH_WORSE);
         first += BATCH_SIZE)
        judge_changes(recheck, &g_array_index(changes, Change, first),
                      MIN(changes->len - first, BATCH_SIZE));
    count(recheck->result, "unjudged", changes->len - MIN(first, changes->len));
    if (recheck->worse->len)
        group_worse(recheck);
}

json_t *recheck_answers(const Setup *setup, AnswerFile *file, const int *partners, bool updates) {
    json_t *result = json_pack("{ss s[] si si si s{}}", "arch", setup->isa->name, "pairs",
                               "replayed", 0, "changed", 0, "unjudged", 0, "counts");
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        count(json_object_get(result, "counts"), kind_keys[kind], 0);
        json_object_set_new(result, kind_keys[kind], json_array());
    }
    g_auto(Judge) judge = judge_new(setup);
    g_auto(Diagnoser) diagnoser = diagnoser_new(&judge);
    for (size_t d = 0; d < file->lists->len; d++) {
        if (partners[d] == UNPAIRED)
            continue;
        KnownDecoder *old = known_decoder_at(file->known, d);
        const Decoder *today = &setup->roster.at[partners[d]];
        json_array_append_new(json_object_get(result, "pairs"), pair_of_decoders_json(old, today));
        g_autoptr(GArray) worse = g_array_new(FALSE, FALSE, sizeof(Pair));
        recheck_decoder(&(Recheck){&diagnoser, file, file->lists->pdata[d], (size_t)partners[d],
                                   updates, worse, result});
        if (updates) {
            KnownDecoder now = answer_file_describe(file, today);
            *old = (KnownDecoder){old->name, old->adapter, now.version, now.dialect};
        }
    }
    return result;
}
