#include "cause/outcome.h"

#include "base/error.h"
#include "base/hash_set.h"
#include "cause/describe.h"
#include "text/format.h"

#include <string.h>
#include <xxhash.h>

enum { CACHE_LIMIT = 1 << 16 };

const char *prefix_name(Diagnoser *diagnoser, uint8_t prefix) {
    g_string_printf(diagnoser->buffer, "%02x", prefix);
    dialect_respell(diagnoser->prefix_names, diagnoser->buffer, 0, 0);
    return diagnoser->buffer->str;
}

static void find_plainest_prefixes(Diagnoser *diagnoser) {
    const Bytes *prefixes = &diagnoser->isa->encoding.prefix_bytes;
    for (size_t i = 0; i < prefixes->size; i++) {
        g_autofree char *name = g_strdup(prefix_name(diagnoser, prefixes->at[i]));
        uint8_t lowest = 0;
        while (!diagnoser->isa->encoding.prefixes[lowest].class ||
               !g_str_equal(name, prefix_name(diagnoser, lowest)))
            lowest++;
        diagnoser->plainest[prefixes->at[i]] = lowest;
    }
}

Diagnoser diagnoser_new(Judge *judge) {
    const Isa *isa = judge->setup->isa;
    Diagnoser diagnoser = {.judge = judge,
                           .isa = isa,
                           .likeness = dialect_require(isa, "for-causes"),
                           .stems = dialect_require(isa, "stems"),
                           .prefix_names = dialect_require(isa, "prefix-names"),
                           .bit_names = dialect_require(isa, "bit-names"),
                           .phrases = dialect_require(isa, "phrases"),
                           .outcomes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .buffer = g_string_new(NULL)};
    g_autoptr(GError) error = NULL;
    pattern_from_key(ini_section(isa->file, "isa", ""), "control-flow", &diagnoser.control_flow,
                     &error);
    die_on(error);
    find_plainest_prefixes(&diagnoser);
    return diagnoser;
}

void diagnoser_clear(Diagnoser *diagnoser) {
    dialect_free(diagnoser->likeness);
    dialect_free(diagnoser->stems);
    dialect_free(diagnoser->prefix_names);
    dialect_free(diagnoser->bit_names);
    dialect_free(diagnoser->phrases);
    for (size_t i = 0; i < G_N_ELEMENTS(diagnoser->named_bits); i++)
        g_free(diagnoser->named_bits[i]);
    pattern_free(diagnoser->control_flow);
    g_hash_table_unref(diagnoser->outcomes);
    g_string_free(diagnoser->buffer, TRUE);
}

void diagnoser_tidy(Diagnoser *diagnoser) {
    if (g_hash_table_size(diagnoser->outcomes) > CACHE_LIMIT)
        g_hash_table_remove_all(diagnoser->outcomes);
}

static void *key_of(const Bytes *input) {
    return GSIZE_TO_POINTER(bytes_hash(input, 0));
}

const Outcome *outcomes_of(const Diagnoser *diagnoser, const Bytes *input) {
    return g_hash_table_lookup(diagnoser->outcomes, key_of(input));
}

void stem_of(Diagnoser *diagnoser, const char *text, char stem[NAME_CAPACITY]) {
    Span mnemonic = mnemonic_of(diagnoser->isa, text);
    g_string_append_len(g_string_truncate(diagnoser->buffer, 0), mnemonic.start,
                        (gssize)mnemonic.size);
    dialect_respell(diagnoser->stems, g_string_ascii_down(diagnoser->buffer), 0, 0);
    g_strlcpy(stem, diagnoser->buffer->str, NAME_CAPACITY);
}

bool share_stem(Diagnoser *diagnoser, const char *one, const char *other) {
    char stems[2][NAME_CAPACITY];
    stem_of(diagnoser, one, stems[0]);
    stem_of(diagnoser, other, stems[1]);
    return g_str_equal(stems[0], stems[1]);
}

/* The reference's choice rests on names and not on places, so the order of --decoders changes no
 * id. */
static int choose_reference(const Diagnoser *diagnoser, const Evidence *evidence,
                            DecoderSet candidates) {
    const Roster *roster = &diagnoser->judge->setup->roster;
    int reference = NO_REFERENCE;
    FOR_EACH_DECODER (d, candidates) {
        int order = reference == NO_REFERENCE
                        ? -1
                        : round_trips(&evidence->of[reference]) - round_trips(&evidence->of[d]);
        if (order == 0)
            order = g_strcmp0(evidence->of[d].normal, evidence->of[reference].normal);
        if (order < 0 ||
            (order == 0 && g_strcmp0(roster->at[d].name, roster->at[reference].name) < 0))
            reference = (int)d;
    }
    return reference;
}

static void locate(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index, size_t decoder,
                   Outcome *outcome) {
    const Evidence *evidence = &judged->evidence[index];
    const Ruling *ruling = &judged_rulings(judged, index)[decoder];
    /* The texts that convict this one may stand disputed, if a rejection contests the input. */
    DecoderSet readers = evidence->readers;
    bool is_misread =
        outcome->verdict == VERDICT_WRONG_TEXT || outcome->verdict == VERDICT_WRONG_LENGTH;
    DecoderSet correct =
        judged_correct_readers(judged, index) | (is_misread ? ruling->references & readers : 0);
    DecoderSet others = has_decoder(readers, decoder) ? only_decoder(decoder) : readers;
    outcome->reference = choose_reference(diagnoser, evidence, correct ? correct : others);
    if (outcome->reference != NO_REFERENCE) {
        const DecoderEvidence *reference = &evidence->of[outcome->reference];
        stem_of(diagnoser, reference->normal, outcome->stem);
        outcome->is_canonical = round_trips(reference);
        outcome->steers = pattern_matches(diagnoser->control_flow, outcome->stem);
    }
    if (outcome->verdict == VERDICT_WRONG_TEXT)
        stem_of(diagnoser, evidence->of[decoder].normal, outcome->own_stem);
    else
        memcpy(outcome->own_stem, outcome->stem, NAME_CAPACITY);
    describe_symptom(diagnoser, evidence, decoder, ruling, correct, &outcome->symptom);
    outcome->steers |= outcome->symptom.in_address;
}

const Outcome *outcomes_from_judged(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index) {
    const Evidence *evidence = &judged->evidence[index];
    const Outcome *known = outcomes_of(diagnoser, &evidence->input.bytes);
    if (known)
        return known;
    unsigned longest = 0;
    for (size_t d = 0; d < judged->decoders; d++)
        longest = MAX(longest, evidence->of[d].answer.length);
    Outcome *outcomes = g_new0(Outcome, judged->decoders);
    for (size_t d = 0; d < judged->decoders; d++) {
        const Ruling *ruling = &judged_rulings(judged, index)[d];
        const char *normal = evidence->of[d].normal;
        Span mnemonic = mnemonic_of(diagnoser->isa, normal ? normal : "");
        outcomes[d] = (Outcome){.verdict = ruling_verdict(ruling),
                                .reference = NO_REFERENCE,
                                .format = normal ? format_hash(diagnoser->isa, normal) : 0,
                                .wording = normal ? XXH3_64bits(normal, strlen(normal)) : 0,
                                .mnemonic = XXH3_64bits(mnemonic.start, mnemonic.size),
                                .length = longest};
        if (verdict_blames(outcomes[d].verdict) &&
            has_decoder(diagnoser->judge->setup->under_test, d))
            locate(diagnoser, judged, index, d, &outcomes[d]);
    }
    g_hash_table_insert(diagnoser->outcomes, key_of(&evidence->input.bytes), outcomes);
    return outcomes;
}

void outcomes_learn(Diagnoser *diagnoser, const GArray *inputs) {
    g_autoptr(GArray) unknown = bytes_array_new();
    HashSet met = {0};
    for (size_t i = 0; i < inputs->len; i++) {
        const Bytes *input = bytes_at(inputs, i);
        if (!outcomes_of(diagnoser, input) && hash_set_add(&met, bytes_hash(input, 0)))
            g_array_append_vals(unknown, input, 1);
    }
    hash_set_clear(&met);
    if (!unknown->len)
        return;
    g_autoptr(GArray) plain = input_array_new();
    input_append_all(plain, &(Input){0}, unknown);
    g_autoptr(JudgedBatch) judged = judge_inputs(diagnoser->judge, plain);
    for (size_t i = 0; i < judged->count; i++)
        outcomes_from_judged(diagnoser, judged, i);
}
