#include "cause/diagnosis.h"

#include "base/random.h"
#include "cause/describe.h"
#include "cause/patient.h"

#include <stdio.h>
#include <string.h>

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

/* The phrase and the trigger name the cause. Six bytes make a clash in one run unlikely. */
static void name_cause(uint64_t identity, const char *phrase, const char *trigger,
                       Diagnosis *diagnosis) {
    uint64_t hash = hash_text(
        hash_text(hash_text(identity, verdict_name(diagnosis->verdict)), phrase), trigger);
    Bytes bytes = {0};
    random_pad(&(Random){.key = hash}, &bytes, sizeof diagnosis->id.text / 2);
    memcpy(diagnosis->id.text, bytes_hex(&bytes).text, sizeof diagnosis->id.text);
}

static void phrase_confusion(Diagnoser *diagnoser, const Patient *patient, char *phrase) {
    unsigned count = patient->needed_prefixes.size;
    bool is_long_run =
        encoding_prefix_count(&diagnoser->isa->encoding, &patient->input) > MOST_NAMED_PREFIXES;
    Verdict verdict = own_outcome(patient)->verdict;
    g_autoptr(GString) text =
        g_string_new(verdict == VERDICT_REJECTS_VALID ? "rejects" : "misreads");
    if (verdict == VERDICT_CRASH)
        g_string_assign(text, "crashes on");
    if (verdict == VERDICT_ACCEPTS_INVALID)
        g_string_assign(text, "accepts invalid");
    g_string_append(text, " instructions after ");
    if (is_long_run)
        g_string_append(text, "a long run of prefixes");
    else
        g_string_append(text, count == 1 ? "the needless prefix" : "the prefixes");
    for (unsigned i = 0; !is_long_run && i < count; i++)
        g_string_append_printf(text, "%s `%s`", i ? "," : "",
                               prefix_name(diagnoser, patient->needed_prefixes.at[i]));
    g_strlcpy(phrase, text->str, PHRASE_CAPACITY);
}

static void phrase_bit(const Patient *patient, char *phrase) {
    Verdict verdict = own_outcome(patient)->verdict;
    const char *wording = "rejects valid forms with certain values of %s";
    if (verdict == VERDICT_ACCEPTS_INVALID)
        wording = "accepts values of %s that make the encoding invalid";
    else if (verdict == VERDICT_WRONG_TEXT)
        wording = "is misled by values of %s that the instruction ignores";
    else if (patient->scope == SCOPE_IDLE_BIT)
        wording = "rejects values of %s that the instruction ignores";
    snprintf(phrase, PHRASE_CAPACITY, wording, patient->scope_name);
}

/* Ignoring a prefix that selects another opcode is a fault of that opcode. */
static bool is_about_prefixes(const Patient *patient) {
    return patient->trigger == TRIGGER_CONFUSING_PREFIX ||
           (patient->trigger == TRIGGER_IGNORED_PREFIX &&
            own_outcome(patient)->symptom.kind != SYMPTOM_MNEMONIC);
}

/* A decoder reads the addresses, the operands' lengths and the decorations of all instructions with
 * the same code. */
static bool is_fault_of_shared_code(const Patient *patient) {
    const Symptom *symptom = &own_outcome(patient)->symptom;
    bool is_shape = symptom->kind >= SYMPTOM_PART_MISSING && symptom->kind <= SYMPTOM_OPERAND_KIND;
    bool is_sign_after_prefix = symptom->kind == SYMPTOM_SIGN && patient->needed_prefixes.size;
    return (symptom->in_address && (is_shape || is_sign_after_prefix)) || symptom->in_operands ||
           symptom->kind == SYMPTOM_DECORATION_MISSING;
}

/* A wrong mnemonic names its cause by itself. */
static bool needs_scope(const Patient *patient) {
    SymptomKind kind = own_outcome(patient)->symptom.kind;
    bool is_in_mnemonic =
        kind == SYMPTOM_MNEMONIC || kind == SYMPTOM_LETTER || kind == SYMPTOM_BARE_STEM;
    return !is_about_prefixes(patient) && !is_in_mnemonic && !is_fault_of_shared_code(patient);
}

static void conclude(Diagnoser *diagnoser, const Patient *patient) {
    const Outcome *own = own_outcome(patient);
    Diagnosis *diagnosis = patient->diagnosis;
    const char *trigger = "";
    const char *kind = NULL;
    if (patient->trigger == TRIGGER_CONFUSING_PREFIX) {
        phrase_confusion(diagnoser, patient, diagnosis->phrase);
    } else if (is_about_prefixes(patient)) {
        snprintf(diagnosis->phrase, PHRASE_CAPACITY, "ignores the prefix `%s`%s",
                 prefix_name(diagnoser, patient->ignored_prefix),
                 own->verdict == VERDICT_ACCEPTS_INVALID ? " where it is invalid" : "");
    } else if (patient->scope == SCOPE_BIT || patient->scope == SCOPE_IDLE_BIT) {
        phrase_bit(patient, diagnosis->phrase);
    } else if (patient->scope == SCOPE_REGISTER) {
        snprintf(diagnosis->phrase, PHRASE_CAPACITY,
                 g_ascii_isdigit(*own->symptom.right_name)
                     ? "shows another register for register %s"
                     : "shows something else for `%s`",
                 own->symptom.right_name);
    } else {
        g_strlcpy(diagnosis->phrase, own->symptom.phrase, PHRASE_CAPACITY);
        /* Within one mnemonic, the details of a symptom are the same fault with other operands. */
        if (patient->scope == SCOPE_NARROW && needs_scope(patient)) {
            kind = symptom_kind_name(own->symptom.kind);
            trigger = patient->scope_name;
        }
    }
    g_strlcpy(diagnosis->stem, own->stem, NAME_CAPACITY);
    diagnosis->shrunk = patient->input;
    diagnosis->steers = own->steers;
    diagnosis->is_exotic = !own->is_canonical || own->verdict == VERDICT_ACCEPTS_INVALID;
    name_cause(identity_of(diagnoser->judge->setup, patient->decoder),
               kind ? kind : diagnosis->phrase, trigger, diagnosis);
}

/* Returns false if the ruling alone does not name the cause. */
static bool diagnose_stated(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                            const Ruling *ruling, uint64_t identity, Diagnosis *diagnosis) {
    Symptom symptom;
    if (!describe_stated(diagnoser, evidence, decoder, ruling, &symptom))
        return false;
    memcpy(diagnosis->phrase, symptom.phrase, PHRASE_CAPACITY);
    const DecoderEvidence *subject =
        evidence->of[decoder].normal ? &evidence->of[decoder] : &evidence->of[ruling->cited];
    if (subject->normal)
        stem_of(diagnoser, subject->normal, diagnosis->stem);
    diagnosis->shrunk = evidence->input.bytes;
    diagnosis->is_exotic = true;
    name_cause(identity, diagnosis->phrase, "", diagnosis);
    return true;
}

static GArray *admit_patients(Diagnoser *diagnoser, const JudgedBatch *judged,
                              Diagnosis *diagnoses) {
    const Setup *setup = diagnoser->judge->setup;
    GArray *patients = g_array_new(FALSE, FALSE, sizeof(Patient));
    FOR_EACH_DECODER (d, setup->under_test) {
        uint64_t identity = identity_of(setup, d);
        for (size_t i = 0; i < judged->count; i++) {
            const Ruling *ruling = &judged_rulings(judged, i)[d];
            Diagnosis *diagnosis = &diagnoses[i * judged->decoders + d];
            diagnosis->verdict = ruling_verdict(ruling);
            diagnosis->finding = judged->evidence[i].input.bytes;
            if (diagnosis->verdict == VERDICT_CORRECT ||
                diagnose_stated(diagnoser, &judged->evidence[i], d, ruling, identity, diagnosis))
                continue;
            Patient patient = {.decoder = d,
                               .input = judged->evidence[i].input.bytes,
                               .diagnosis = diagnosis,
                               .outcomes = outcomes_from_judged(diagnoser, judged, i)};
            const Outcome *own = own_outcome(&patient);
            if (own->length && own->symptom.kind != SYMPTOM_FAILURE)
                patient.input = bytes_cut(&patient.input, own->length);
            g_strlcpy(patient.scope_name, own->own_stem, NAME_CAPACITY);
            g_array_append_val(patients, patient);
        }
    }
    return patients;
}

/* Many findings shrink to one input. Only the first of them is surveyed. */
static void find_shared_scopes(Diagnoser *diagnoser, const GPtrArray *patients) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    g_autofree const Patient **twins = g_new0(const Patient *, patients->len);
    for (size_t i = 0; i < patients->len; i++) {
        Patient *patient = patients->pdata[i];
        void *key = GSIZE_TO_POINTER(hash_pair(bytes_hash(&patient->input, 0), patient->decoder));
        twins[i] = g_hash_table_lookup(firsts, key);
        if (!twins[i] && needs_scope(patient)) {
            g_hash_table_insert(firsts, key, patient);
            g_ptr_array_add(distinct, patient);
        }
    }
    find_named_bits(diagnoser, distinct);
    find_faulty_registers(diagnoser, distinct);
    find_scopes(diagnoser, distinct);
    for (size_t i = 0; i < patients->len; i++) {
        Patient *patient = patients->pdata[i];
        if (twins[i]) {
            patient->scope = twins[i]->scope;
            memcpy(patient->scope_name, twins[i]->scope_name, NAME_CAPACITY);
        }
    }
}

Diagnosis *diagnose(Diagnoser *diagnoser, const JudgedBatch *judged) {
    diagnoser_tidy(diagnoser);
    Diagnosis *diagnoses = g_new0(Diagnosis, judged->count * judged->decoders);
    g_autoptr(GArray) patients = admit_patients(diagnoser, judged, diagnoses);
    /* Each probe of a hang would cost the whole timeout. */
    g_autoptr(GPtrArray) probed = g_ptr_array_new();
    for (size_t i = 0; i < patients->len; i++)
        if (own_outcome(&g_array_index(patients, Patient, i))->verdict != VERDICT_HANG)
            g_ptr_array_add(probed, &g_array_index(patients, Patient, i));
    shrink_prefixes(diagnoser, probed);
    find_shared_scopes(diagnoser, probed);
    for (size_t i = 0; i < patients->len; i++)
        conclude(diagnoser, &g_array_index(patients, Patient, i));
    return diagnoses;
}

void record_with_causes(const Setup *setup, const JudgedBatch *judged, const Diagnosis *diagnoses,
                        size_t index, GString *reasons, Record *record) {
    record_from_judged(setup, judged, index, reasons, record);
    for (size_t d = 0; d < record->count; d++) {
        const char *id = diagnoses[index * judged->decoders + d].id.text;
        record->of[d].cause = *id ? id : NULL;
    }
}
