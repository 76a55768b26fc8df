#include "cause/diagnosis.h"

#include "base/random.h"
#include "cause/aspects.h"
#include "cause/details.h"
#include "cause/erratic.h"
#include "cause/leniency.h"
#include "cause/scope.h"
#include "cause/simplify.h"
#include "evidence/details.h"

#include <string.h>
#include <xxhash.h>

static uint64_t hash_text(uint64_t seed, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

/* `llvm` and `llvm-22` are one decoder, so a worker that is called after its adapter gives the
 * name. */
static uint64_t identity_of(const Setup *setup, size_t index) {
    const Decoder *decoder = &setup->roster.at[index];
    const char *worker = strrchr(decoder->command->pdata[0], '/') + 1;
    bool is_alias = g_str_equal(decoder->name, decoder->adapter) &&
                    g_str_has_prefix(worker, decoder->adapter) &&
                    roster_find(&setup->roster, worker) < 0;
    uint64_t mode =
        hash_text(hash_text(0, setup->isa->name), setup->isa->syntax ? setup->isa->syntax : "");
    return hash_text(mode, is_alias ? worker : decoder->name);
}

/* Returns false if the ruling alone does not name the cause. An assembler's message does so only if
 * no prefix and no field does. */
static bool diagnose_by_ground(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                               const Ruling *ruling, Diagnosis *diagnosis) {
    if (ruling->ground == GROUND_NOBODY_ASSEMBLES ||
        !symptom_of_ground(evidence, decoder, ruling, &diagnosis->key.symptom))
        return false;
    const char *text = evidence->of[decoder].normal;
    text = text ? text : evidence->of[ruling->cited].normal;
    g_strlcpy(diagnosis->stem, text ? stem_of(diagnoser, text) : "", NAME_CAPACITY);
    diagnosis->simplest = evidence->input.bytes;
    diagnosis->is_exotic = true;
    return true;
}

static void diagnose_erratic(Erratic erratic, Diagnosis *diagnosis) {
    diagnosis->key.symptom = symptom_new(SYMPTOM_WORDED, erratic_phrase(erratic));
    diagnosis->simplest = diagnosis->finding.bytes;
}

/* Each probe of a hang would cost the whole timeout, so its mnemonic names it. */
static Finding finding_of(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index,
                          size_t decoder) {
    Finding finding = {decoder};
    finding_move(&finding, &judged->evidence[index].input,
                 outcomes_from_judged(diagnoser, judged, index));
    const Outcome *own = own_outcome(&finding);
    finding.key = (CauseKey){(uint8_t)own->verdict, own->difference.symptom};
    finding.is_settled =
        own->verdict == VERDICT_HANG || finding.key.symptom.kind == SYMPTOM_MALFORMED;
    if (verdict_is_failure(own->verdict) &&
        health_is_broken(diagnoser->judge->setup->roster.at[decoder].health)) {
        finding.key.symptom = symptom_new(SYMPTOM_FAILURE, " on a large share of inputs");
        finding.is_settled = true;
    } else if (own->verdict == VERDICT_HANG) {
        g_strlcpy(finding.key.scope, own->stem, NAME_CAPACITY);
    }
    return finding;
}

/* All that the rest of the search reads of a finding. */
static void *memo_of(const Finding *finding) {
    const Outcome *own = own_outcome(finding);
    uint64_t decoders =
        (finding->decoder * MAX_DECODERS + own->reference) * MAX_DECODERS + own->rival;
    decoders = decoders << MAX_DECODERS | own->right;
    return GSIZE_TO_POINTER(XXH3_64bits_withSeed(&finding->key, sizeof finding->key,
                                                 input_hash(&finding->input, decoders)));
}

/* Many findings simplify to one input, and only the first of them is searched further. That is done
 * on a copy, since the search moves on to neighbours. */
static void find_scopes(Diagnoser *diagnoser, const GPtrArray *findings) {
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autofree const Finding **searched = g_new0(const Finding *, findings->len);
    for (size_t i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        searched[i] = finding->is_settled
                          ? finding
                          : g_hash_table_lookup(diagnoser->scoped, memo_of(finding));
        if (!searched[i]) {
            Finding *copy = g_memdup2(finding, sizeof *finding);
            g_hash_table_insert(diagnoser->scoped, memo_of(finding), copy);
            g_ptr_array_add(firsts, copy);
            searched[i] = copy;
        }
    }
    scope_findings(diagnoser, firsts);
    for (size_t i = 0; i < findings->len; i++)
        ((Finding *)findings->pdata[i])->key = searched[i]->key;
}

static void conclude(const Setup *setup, const Finding *finding, Diagnosis *diagnosis) {
    const Outcome *own = own_outcome(finding);
    diagnosis->key = finding->key;
    /* With a scope, the id leaves out the letters, and a title needs the whole wrong mnemonic. */
    if (*finding->key.scope && finding->key.symptom.kind == SYMPTOM_MNEMONIC)
        g_strlcpy(diagnosis->key.symptom.how, own->own_stem, NAME_CAPACITY);
    g_strlcpy(diagnosis->stem, own->stem, NAME_CAPACITY);
    diagnosis->finding = input_with(&finding->input, diagnosis->finding.bytes);
    diagnosis->simplest = finding->input.bytes;
    diagnosis->steers = pattern_matches(setup->control_flow, own->stem) ||
                        role_is_in_address(own->difference.symptom.role);
    diagnosis->is_exotic = !own->is_canonical || own->verdict == VERDICT_ACCEPTS_INVALID;
}

Diagnosis diagnose_fault(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                         const DetailFault *fault, const char *extension) {
    const DecoderEvidence *own = &evidence->of[decoder];
    Diagnosis diagnosis = {.key = key_of_fault(fault, extension),
                           .finding = evidence->input,
                           .simplest = bytes_cut(&evidence->input.bytes, own->answer.length),
                           .is_exotic = !round_trips(own)};
    diagnosis.id = cause_id(&diagnosis.key, identity_of(diagnoser->judge->setup, decoder));
    g_strlcpy(diagnosis.stem, stem_of(diagnoser, own->normal), NAME_CAPACITY);
    return diagnosis;
}

const Diagnosis *diagnosis_with_id(const Diagnosis *diagnosis, const char *id) {
    while (diagnosis && !g_str_equal(diagnosis->id.text, id))
        diagnosis = diagnosis->next;
    return diagnosis;
}

/* An answer's further causes take the places after the batch's own. */
static void diagnose_details(Diagnoser *diagnoser, const JudgedBatch *judged,
                             Diagnosis *diagnoses) {
    size_t count = judged->count * judged->decoders;
    Diagnosis *spare = diagnoses + count;
    for (size_t i = 0; i < count; i++) {
        const DecoderDetails *own = &judged->details->of[i];
        if (!own->is_blamed || *diagnoses[i].id.text ||
            !has_decoder(diagnoser->judge->setup->under_test, i % judged->decoders))
            continue;
        Diagnosis *last = NULL;
        for (size_t f = 0; f < own->count; f++) {
            const DetailFault *fault = details_fault(judged->details, own, f);
            Diagnosis found = diagnose_fault(diagnoser, &judged->evidence[i / judged->decoders],
                                             i % judged->decoders, fault, own->extension);
            if (fault->is_doubt || diagnosis_with_id(&diagnoses[i], found.id.text))
                continue;
            Diagnosis *place = last ? spare++ : &diagnoses[i];
            *place = found;
            if (last)
                last->next = place;
            last = place;
        }
    }
}

Diagnosis *diagnose(Diagnoser *diagnoser, JudgedBatch *judged) {
    const Setup *setup = diagnoser->judge->setup;
    diagnoser_tidy(diagnoser);
    size_t count = judged->count * judged->decoders;
    if (setup->details && !judged->details)
        judged->details = details_judge(diagnoser->judge, judged, NULL);
    Diagnosis *diagnoses =
        g_new0(Diagnosis, count + (judged->details ? judged->details->faults->len : 0));
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) searched = g_ptr_array_new();
    diagnoser->judge->workers.is_probing = true;
    g_autofree Erratic *erratic = find_erratic(diagnoser, judged);
    for (size_t i = 0; i < count; i++) {
        const Evidence *evidence = &judged->evidence[i / judged->decoders];
        size_t d = i % judged->decoders;
        if (!has_decoder(setup->under_test, d))
            continue;
        diagnoses[i].key.verdict = (uint8_t)ruling_verdict(&judged->rulings[i]);
        diagnoses[i].finding = evidence->input;
        if (erratic[i])
            diagnose_erratic(erratic[i], &diagnoses[i]);
        if (erratic[i] || diagnoses[i].key.verdict == VERDICT_CORRECT ||
            diagnose_by_ground(diagnoser, evidence, d, &judged->rulings[i], &diagnoses[i]))
            continue;
        Finding finding = finding_of(diagnoser, judged, i / judged->decoders, d);
        g_ptr_array_add(findings, g_memdup2(&finding, sizeof finding));
        g_ptr_array_add(searched, &diagnoses[i]);
    }
    simplify_findings(diagnoser, findings);
    find_scopes(diagnoser, findings);
    diagnoser->judge->workers.is_probing = false;
    for (size_t i = 0; i < findings->len; i++)
        conclude(setup, findings->pdata[i], searched->pdata[i]);
    g_autofree bool *is_lenient = find_lenient(diagnoser->judge, judged);
    for (size_t i = 0; i < count; i++)
        diagnoses[i].key.is_lenient = is_lenient[i] && !erratic[i];
    FOR_EACH_DECODER (d, setup->under_test) {
        uint64_t identity = identity_of(setup, d);
        for (size_t i = d; i < count; i += judged->decoders)
            if (diagnoses[i].key.verdict != VERDICT_CORRECT)
                diagnoses[i].id = cause_id(&diagnoses[i].key, identity);
    }
    if (judged->details)
        diagnose_details(diagnoser, judged, diagnoses);
    return diagnoses;
}

static const char *first_reason(const DetailBatch *batch, const DecoderDetails *own) {
    const DetailFault *fault = details_fault(batch, own, 0);
    while (fault->is_doubt)
        fault++;
    return fault->reason;
}

static void add_details(const Setup *setup, const JudgedBatch *judged, size_t index, size_t decoder,
                        const Diagnosis *diagnosis, Decoding *decoding) {
    const DecoderDetails *own = &judged->details->of[index * judged->decoders + decoder];
    bool is_of_details = diagnosis->key.verdict == VERDICT_WRONG_DETAILS;
    g_autoptr(GString) text = g_string_new(NULL);
    aspects_append(judged->details, own, own->is_blamed ? identity_of(setup, decoder) : 0,
                   is_of_details ? NULL : decoding->cause, text);
    decoding->aspects = g_string_chunk_insert_len(judged->strings, text->str, (gssize)text->len);
    if (!is_of_details)
        return;
    decoding->verdict = VERDICT_WRONG_DETAILS;
    decoding->reason = first_reason(judged->details, own);
    g_string_truncate(text, 0);
    while ((diagnosis = diagnosis->next))
        g_string_append_printf(text, " %s", diagnosis->id.text);
    decoding->more_causes = text->len ? g_string_chunk_insert(judged->strings, text->str) : NULL;
}

void record_with_causes(const Setup *setup, const JudgedBatch *judged, const Diagnosis *diagnoses,
                        size_t index, GString *reasons, Record *record) {
    record_from_judged(setup, judged, index, reasons, record);
    for (size_t d = 0; d < record->count; d++) {
        const Diagnosis *diagnosis = &diagnoses[index * judged->decoders + d];
        record->of[d].cause = *diagnosis->id.text ? diagnosis->id.text : NULL;
        if (judged->details)
            add_details(setup, judged, index, d, diagnosis, &record->of[d]);
    }
}
