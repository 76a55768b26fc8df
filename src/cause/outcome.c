#include "cause/outcome.h"

#include "base/error.h"
#include "base/hash_set.h"
#include "cause/describe.h"
#include "text/format.h"

#include <string.h>
#include <xxhash.h>

enum { CACHE_LIMIT = 1 << 16 };

const char *prefix_name(Clinic *clinic, uint8_t prefix) {
    g_string_printf(clinic->buffer, "%02x", prefix);
    dialect_respell(clinic->prefix_names, clinic->buffer, 0);
    return clinic->buffer->str;
}

static void find_plainest_prefixes(Clinic *clinic) {
    const Bytes *prefixes = &clinic->isa->prefix_bytes;
    for (size_t i = 0; i < prefixes->size; i++) {
        g_autofree char *name = g_strdup(prefix_name(clinic, prefixes->at[i]));
        uint8_t lowest = 0;
        while (!clinic->isa->is_prefix[lowest] || !g_str_equal(name, prefix_name(clinic, lowest)))
            lowest++;
        clinic->plainest[prefixes->at[i]] = lowest;
    }
}

Clinic clinic_new(Judge *judge) {
    const Isa *isa = judge->setup->isa;
    Clinic clinic = {.judge = judge,
                     .isa = isa,
                     .likeness = dialect_require(isa, "for-causes"),
                     .stems = dialect_require(isa, "stems"),
                     .prefix_names = dialect_require(isa, "prefix-names"),
                     .bit_names = dialect_require(isa, "bit-names"),
                     .phrases = dialect_require(isa, "phrases"),
                     .outcomes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .buffer = g_string_new(NULL)};
    g_autoptr(GError) error = NULL;
    pattern_from_key(ini_section(isa->file, "isa", ""), "control-flow", &clinic.control_flow,
                     &error);
    die_on(error);
    find_plainest_prefixes(&clinic);
    return clinic;
}

void clinic_clear(Clinic *clinic) {
    dialect_free(clinic->likeness);
    dialect_free(clinic->stems);
    dialect_free(clinic->prefix_names);
    dialect_free(clinic->bit_names);
    dialect_free(clinic->phrases);
    for (size_t i = 0; i < G_N_ELEMENTS(clinic->named_bits); i++)
        g_free(clinic->named_bits[i]);
    pattern_free(clinic->control_flow);
    g_hash_table_unref(clinic->outcomes);
    g_string_free(clinic->buffer, TRUE);
}

void clinic_tidy(Clinic *clinic) {
    if (g_hash_table_size(clinic->outcomes) > CACHE_LIMIT)
        g_hash_table_remove_all(clinic->outcomes);
}

static void *key_of(const Bytes *input) {
    return GSIZE_TO_POINTER(bytes_hash(input, 0));
}

const Outcome *outcomes_of(const Clinic *clinic, const Bytes *input) {
    return g_hash_table_lookup(clinic->outcomes, key_of(input));
}

void stem_of(Clinic *clinic, const char *text, char stem[NAME_CAPACITY]) {
    Span mnemonic = mnemonic_of(clinic->isa, text);
    g_string_append_len(g_string_truncate(clinic->buffer, 0), mnemonic.start,
                        (gssize)mnemonic.size);
    dialect_respell(clinic->stems, g_string_ascii_down(clinic->buffer), 0);
    g_strlcpy(stem, clinic->buffer->str, NAME_CAPACITY);
}

bool share_stem(Clinic *clinic, const char *one, const char *other) {
    char stems[2][NAME_CAPACITY];
    stem_of(clinic, one, stems[0]);
    stem_of(clinic, other, stems[1]);
    return g_str_equal(stems[0], stems[1]);
}

/* The guide's choice rests on names and not on places, so the order of --decoders changes no id. */
static int choose_guide(const Clinic *clinic, const Evidence *evidence, DecoderSet candidates) {
    const Roster *roster = &clinic->judge->setup->roster;
    int guide = NO_GUIDE;
    FOR_EACH_DECODER (d, candidates) {
        int order = guide == NO_GUIDE ? -1
                                      : took_trip(&evidence->of[guide], TRIP_EXACT) -
                                            took_trip(&evidence->of[d], TRIP_EXACT);
        if (order == 0)
            order = g_strcmp0(evidence->of[d].normal, evidence->of[guide].normal);
        if (order < 0 || (order == 0 && g_strcmp0(roster->at[d].name, roster->at[guide].name) < 0))
            guide = (int)d;
    }
    return guide;
}

static void locate(Clinic *clinic, const Docket *docket, size_t index, size_t decoder,
                   Outcome *outcome) {
    const Evidence *evidence = &docket->evidence[index];
    const Ruling *ruling = &docket_rulings(docket, index)[decoder];
    /* The texts that convict this one may stand disputed, if a rejection contests the input. */
    DecoderSet readers = evidence_readers(evidence, docket->decoders);
    bool is_misread =
        outcome->verdict == VERDICT_WRONG_TEXT || outcome->verdict == VERDICT_WRONG_LENGTH;
    DecoderSet correct =
        docket_correct_readers(docket, index) | (is_misread ? ruling->witnesses & readers : 0);
    DecoderSet others = has_decoder(readers, decoder) ? only_decoder(decoder) : readers;
    outcome->guide = choose_guide(clinic, evidence, correct ? correct : others);
    if (outcome->guide != NO_GUIDE) {
        const Testimony *guide = &evidence->of[outcome->guide];
        stem_of(clinic, guide->normal, outcome->stem);
        outcome->is_canonical = took_trip(guide, TRIP_EXACT);
        outcome->steers = pattern_matches(clinic->control_flow, outcome->stem);
    }
    if (outcome->verdict == VERDICT_WRONG_TEXT)
        stem_of(clinic, evidence->of[decoder].normal, outcome->own_stem);
    else
        memcpy(outcome->own_stem, outcome->stem, NAME_CAPACITY);
    describe_symptom(clinic, evidence, decoder, ruling, correct, &outcome->symptom);
    outcome->steers |= outcome->symptom.in_address;
}

const Outcome *outcomes_from_docket(Clinic *clinic, const Docket *docket, size_t index) {
    const Evidence *evidence = &docket->evidence[index];
    const Outcome *known = outcomes_of(clinic, &evidence->input);
    if (known)
        return known;
    unsigned longest = 0;
    for (size_t d = 0; d < docket->decoders; d++)
        longest = MAX(longest, evidence->of[d].answer.length);
    Outcome *outcomes = g_new0(Outcome, docket->decoders);
    for (size_t d = 0; d < docket->decoders; d++) {
        const Ruling *ruling = &docket_rulings(docket, index)[d];
        const char *normal = evidence->of[d].normal;
        Span mnemonic = mnemonic_of(clinic->isa, normal ? normal : "");
        outcomes[d] = (Outcome){.verdict = ruling_verdict(ruling),
                                .guide = NO_GUIDE,
                                .format = normal ? format_hash(clinic->isa, normal) : 0,
                                .wording = normal ? XXH3_64bits(normal, strlen(normal)) : 0,
                                .mnemonic = XXH3_64bits(mnemonic.start, mnemonic.size),
                                .length = longest};
        if (verdict_blames(outcomes[d].verdict) && has_decoder(clinic->judge->setup->under_test, d))
            locate(clinic, docket, index, d, &outcomes[d]);
    }
    g_hash_table_insert(clinic->outcomes, key_of(&evidence->input), outcomes);
    return outcomes;
}

void outcomes_learn(Clinic *clinic, const GArray *inputs) {
    g_autoptr(GArray) unknown = bytes_array_new();
    HashSet met = {0};
    for (size_t i = 0; i < inputs->len; i++) {
        const Bytes *input = bytes_at(inputs, i);
        if (!outcomes_of(clinic, input) && hash_set_add(&met, bytes_hash(input, 0)))
            g_array_append_vals(unknown, input, 1);
    }
    hash_set_clear(&met);
    if (!unknown->len)
        return;
    g_autoptr(Docket) docket = judge_inputs(clinic->judge, unknown);
    for (size_t i = 0; i < docket->count; i++)
        outcomes_from_docket(clinic, docket, i);
}
