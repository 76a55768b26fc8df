#include "report/cause_view.h"

#include "base/error.h"
#include "input/conventions.h"
#include "report/cause_json.h"
#include "report/detail_lines.h"
#include "report/record_json.h"
#include "report/terminal.h"
#include "report/tool.h"
#include "store/verdicts.h"

#include <string.h>

enum { MOST_SAMPLES = 4 };

const json_t *cause_view_answer(const json_t *view, const char *decoder) {
    return json_find(json_object_get(view, "answers"), "decoder", decoder);
}

bool cause_view_trusts(const json_t *view, const json_t *answer) {
    if (json_object_get(answer, "unplaced"))
        return false;
    return verdict_without_details(verdict_of(answer)) == VERDICT_CORRECT ||
           g_str_equal(json_text(answer, "decoder"), json_text(view, "expected_from"));
}

Input cause_view_witness(const json_t *view, size_t length) {
    Input witness = json_input(view, "witness");
    if (length && length < witness.bytes.size)
        witness.bytes = bytes_cut(&witness.bytes, length);
    return witness;
}

const char *answer_shown(const json_t *answer) {
    if (json_count(answer, "length"))
        return json_text(answer, "text");
    return missing_text(verdict_is_failure(verdict_of(answer)));
}

const char *rejection_mark(const json_t *judged, bool has_text) {
    return has_text && verdict_of(judged) == VERDICT_REJECTS_VALID ? " (marked unpredictable)" : "";
}

char *expected_source(const json_t *view) {
    const json_t *assembly = json_object_get(view, "assembly");
    const char *name = json_text(view, "expected_from");
    GString *words = g_string_new(NULL);
    if (json_is_true(json_object_get(assembly, "respelt")))
        g_string_printf(words, "the text of %s, respelt for the assembler", name);
    else
        g_string_printf(words, "as %s prints it", name);
    if (verdict_of(view) == VERDICT_WRONG_LENGTH)
        g_string_append_printf(words, ", with the length %u",
                               (unsigned)json_count(cause_view_answer(view, name), "length"));
    const char *hex = json_text(assembly, "hex");
    if (json_is_object(assembly))
        g_string_append_printf(
            words, "; %s gives %s%s", json_text(assembly, "assembler"), hex,
            g_str_has_prefix(json_text(view, "witness"), hex) ? "" : ", another encoding of it");
    else if (assembly)
        g_string_append(words, "; no assembler here takes it");
    return g_string_free(words, FALSE);
}

char *verdict_in_words(const json_t *cause) {
    return g_strconcat(json_text(cause, "verdict"), cause_is_lenient(cause) ? " (lenient)" : "",
                       NULL);
}

const char *expectation_in_words(const json_t *view) {
    Verdict verdict = verdict_of(view);
    if (verdict == VERDICT_ACCEPTS_INVALID)
        return "a rejection, since the encoding is invalid";
    if (verdict_is_failure(verdict))
        return "an answer or a rejection";
    return verdict == VERDICT_DISPUTED
               ? "unknown; the evidence does not say who is right"
               : "unknown; no text is proven right, and the encoding may be invalid";
}

typedef struct {
    DecoderNames decoders;
    GHashTable *by_id;
} Sampling;

/* One that was asked the same question as `own`, or -1. That of the expected text goes first. */
static int right_reader(const json_t *cause, const DecoderNames *decoders, const Record *record,
                        size_t own) {
    int found = -1;
    for (size_t d = 0; d < record->count; d++)
        if (record->of[d].text &&
            verdict_without_details(record->of[d].verdict) == VERDICT_CORRECT &&
            record->of[d].is_unplaced == record->of[own].is_unplaced &&
            (found < 0 || g_str_equal(decoders->names[d], json_text(cause, "expected_from"))))
            found = (int)d;
    return found;
}

static bool start_alike(const char *one, const char *other) {
    size_t size = strcspn(one, " ");
    return size == strcspn(other, " ") && strncmp(one, other, size) == 0;
}

static const char *sample_text(const json_t *samples, size_t index) {
    const json_t *sample = json_array_get(samples, index);
    return json_text(sample, *json_text(sample, "seen") ? "seen" : "expected");
}

static size_t first_alike(const json_t *samples, const char *text) {
    size_t index = 0;
    while (index < json_array_size(samples) && !start_alike(sample_text(samples, index), text))
        index++;
    return index;
}

static uint64_t sample_hash(const json_t *samples, size_t index) {
    Input input = json_input(json_array_get(samples, index), "hex");
    return input_hash(&input, 0);
}

/* In a full list, a new first word takes the place of a repeated one. Else the lower hash stays, so
 * that the samples stand for all the findings, and not for the first few. */
static bool make_room(json_t *samples, const char *text, const Input *input) {
    if (json_array_size(samples) < MOST_SAMPLES)
        return true;
    size_t rival = first_alike(samples, text);
    if (rival == MOST_SAMPLES) {
        rival = 0;
        for (size_t i = 1; i < MOST_SAMPLES; i++) {
            if (first_alike(samples, sample_text(samples, i)) < i)
                return json_array_remove(samples, i) == 0;
            rival = sample_hash(samples, i) > sample_hash(samples, rival) ? i : rival;
        }
    }
    return input_hash(input, 0) < sample_hash(samples, rival) &&
           json_array_remove(samples, rival) == 0;
}

static void adopt_as_witness(json_t *cause, const DecoderNames *decoders, const Record *record,
                             size_t own) {
    int right = right_reader(cause, decoders, record, own);
    Input input = input_asked(record, own);
    json_object_del(cause, "at");
    json_object_del(cause, "after");
    json_set_placement(cause, &input);
    json_object_update_new(
        cause,
        json_pack("{ss ss? ss? ss? ss? so}", "witness", bytes_hex(&record->input.bytes).text,
                  "seen", record->of[own].text, "expected",
                  right < 0 ? NULL : record->of[right].text, "expected_from",
                  right < 0 ? NULL : decoders->names[right], "reason", record->of[own].reason,
                  "record", record_json(decoders, record, &(Place){0})));
    cause_json_add_faults(cause);
}

static bool repeats_witness(const json_t *cause, const Input *sample) {
    Input witness = json_input(cause, "witness");
    Input beside = input_with(&witness, sample->bytes);
    return bytes_start_with(&witness.bytes, &sample->bytes) &&
           (input_is_plain(&witness) || input_equal(&beside, sample));
}

Input finding_input(const Record *record, size_t decoder) {
    Input input = input_asked(record, decoder);
    if (!verdict_is_failure(record->of[decoder].verdict))
        input.bytes = record_instruction(record).bytes;
    return input;
}

static void take_sample(json_t *cause, const DecoderNames *decoders, const Record *record,
                        size_t decoder) {
    const Decoding *own = &record->of[decoder];
    int right = right_reader(cause, decoders, record, decoder);
    const char *expected = right < 0 ? NULL : record->of[right].text;
    const char *text = own->text ? own->text : expected;
    Input input = finding_input(record, decoder);
    json_t *samples = json_object_get(cause, "samples");
    if (repeats_witness(cause, &input) || !make_room(samples, text ? text : "", &input))
        return;
    bool is_of_details = own->verdict == VERDICT_WRONG_DETAILS && own->aspects;
    g_autoptr(json_t) aspects = is_of_details ? json_loads(own->aspects, 0, NULL) : NULL;
    g_autofree char *details =
        expected_details(json_object_get(aspects, "faults"), json_text(cause, "id"));
    expected = is_of_details ? details : expected;
    json_t *sample = json_pack("{ss ss? ss? si si}", "hex", bytes_hex(&input.bytes).text, "seen",
                               own->text, "expected", expected, "length", (int)own->length,
                               "expected_length", right < 0 ? 0 : (int)record->of[right].length);
    json_set_placement(sample, &input);
    json_array_append_new(samples, sample);
}

static void take_samples(const Record *record, void *context) {
    const Sampling *sampling = context;
    for (size_t d = 0; d < record->count; d++) {
        char id[CAUSE_ID_SIZE + 1];
        for (size_t i = 0; decoding_cause(&record->of[d], i, id); i++) {
            json_t *cause = g_hash_table_lookup(sampling->by_id, id);
            if (cause && !json_object_get(cause, "record"))
                adopt_as_witness(cause, &sampling->decoders, record, d);
            if (cause)
                take_sample(cause, &sampling->decoders, record, d);
        }
    }
}

static json_t *answers_of(const json_t *cause) {
    static const char *const lists[] = {"decodings", "witnesses"};
    json_t *answers = json_array();
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        const json_t *given = json_object_get(json_object_get(cause, "record"), lists[list]);
        for (size_t i = 0; i < json_array_size(given); i++) {
            json_t *answer = json_array_get(given, i);
            bool is_own = g_str_equal(json_text(answer, "decoder"), json_text(cause, "decoder"));
            json_array_insert(answers, is_own ? 0 : json_array_size(answers), answer);
        }
    }
    return answers;
}

/* A crash may need the bytes that follow the instruction. */
static Input input_that_matters(const json_t *view) {
    const json_t *own = cause_view_answer(view, json_text(view, "decoder"));
    const json_t *right = cause_view_answer(view, json_text(view, "expected_from"));
    size_t length = MAX(json_count(own, "length"), json_count(right, "length"));
    return cause_view_witness(view, verdict_is_failure(verdict_of(view)) ? 0 : length);
}

bool word_is_reversed(const IniFile *conventions, const json_t *decoder, unsigned size) {
    const char *isa = tool_setting(decoder, "isa");
    return isa && g_strcmp0(tool_setting(decoder, "byte-order"), "little") == 0 &&
           conventions_list(ini_section(conventions, "elf", isa), "word-bytes", size);
}

static json_t *word_json(const IniFile *conventions, const json_t *decoder, const Bytes *bytes) {
    if (!word_is_reversed(conventions, decoder, bytes->size))
        return NULL;
    Bytes word = *bytes;
    for (size_t i = 0; i < word.size; i++)
        word.at[i] = bytes->at[word.size - 1 - i];
    return json_sprintf("0x%s", bytes_hex(&word).text);
}

static void add_details(json_t *view) {
    g_autofree char *words =
        expected_details(json_object_get(view, "faults"), json_text(view, "id"));
    json_object_update_new(
        view, json_pack("{ss so}", "expected_details", words, "claims", details_table(view)));
}

void cause_views_complete(Store *store, json_t *causes) {
    const json_t *summary = store_summary(store);
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        json_object_set_new(cause, "samples", json_array());
        g_hash_table_insert(by_id, g_strdup(json_text(cause, "id")), cause);
    }
    if (json_array_size(causes))
        store_visit_records(store, take_samples,
                            &(Sampling){decoder_names_of_summary(summary), by_id});
    g_autoptr(GError) error = NULL;
    g_autoptr(IniFile) conventions = conventions_load(&error);
    die_on(error);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        json_object_set_new(cause, "answers", answers_of(cause));
        const json_t *decoder = summary_decoder(summary, "name", json_text(cause, "decoder"));
        Input input = input_that_matters(cause);
        g_autofree char *words = input_in_words(&input);
        g_autofree char *release = tool_release(decoder);
        g_autofree char *command =
            tool_command(summary, decoder, &input, verdict_of(cause) == VERDICT_WRONG_DETAILS);
        json_object_update_new(
            cause, json_pack("{ss ss so* ss ss}", "bytes", bytes_hex(&input.bytes).text, "input",
                             words, "word", word_json(conventions, decoder, &input.bytes),
                             "release", release, "command", command));
        if (verdict_of(cause) == VERDICT_WRONG_DETAILS)
            add_details(cause);
    }
}

void cause_view_complete(Store *store, json_t *cause) {
    g_autoptr(json_t) causes = json_pack("[O]", cause);
    cause_views_complete(store, causes);
}
