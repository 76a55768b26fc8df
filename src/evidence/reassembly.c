#include "evidence/gather.h"
#include "oracle/assemble.h"
#include "text/fields.h"

#include <string.h>

/* One distinct normalised text. */
typedef struct {
    Assembly assemblies[ASSEMBLER_KINDS];
    Trip objections[ASSEMBLER_KINDS]; /* TRIP_NOT_ASKED where there is none */
    bool is_queued[ASSEMBLER_KINDS];
    char text[];
} Reading;

static Reading *reading_of(const DecoderEvidence *own) {
    return (Reading *)own->assemblies;
}

bool assembly_is_clean(const Setup *setup, const Assembly *assembly) {
    return assembly->status == ASSEMBLY_CLEAN ||
           (assembly->status == ASSEMBLY_WARNED &&
            pattern_matches(setup->messages.harmless, assembly->message));
}

bool is_plainly_invalid(const Setup *setup, const Evidence *evidence) {
    bool breaks_rule = false;
    FOR_EACH_DECODER (d, evidence_readers(evidence, setup->roster.count)) {
        const DecoderEvidence *own = &evidence->of[d];
        if (!falls_under(own, RULE_INVALID) && took_trip(own, TRIP_EXACT))
            return false;
        breaks_rule |= falls_under(own, RULE_INVALID) &&
                       own->answer.length <= evidence->input.size &&
                       encoding_allows_length(&setup->isa->encoding, own->answer.length);
    }
    return breaks_rule && evidence_rejecters(evidence, setup->roster.count);
}

static Reading *intern_reading(JudgedBatch *judged, const char *text) {
    Reading *reading = g_hash_table_lookup(judged->readings, text);
    if (!reading) {
        size_t size = strlen(text) + 1;
        reading = g_malloc0(sizeof *reading + size);
        memcpy(reading->text, text, size);
        g_hash_table_insert(judged->readings, reading->text, reading);
    }
    return reading;
}

static void take_answer(Judge *judge, JudgedBatch *judged, size_t index, size_t decoder) {
    const Isa *isa = judge->setup->isa;
    const Evidence *evidence = &judged->evidence[index];
    DecoderEvidence *own = &evidence->of[decoder];
    own->answer = judged->answers.of[decoder].at[index];
    if (own->answer.kind != ANSWER_DECODED)
        return;
    Span body = text_body(isa, own->answer.text);
    own->lone_prefix = body.size && !text_mnemonic(isa, body).size;
    if (own->lone_prefix)
        return;
    Reading *reading = intern_reading(judged, judge_normalise(judge, decoder, &own->answer));
    own->normal = reading->text;
    own->assemblies = reading->assemblies;
    for (size_t d = 0; d < decoder; d++) {
        const DecoderEvidence *earlier = &evidence->of[d];
        if (earlier->normal == own->normal && earlier->answer.length == own->answer.length) {
            own->rule = earlier->rule;
            own->may_join = earlier->may_join;
            return;
        }
    }
    Bytes instruction = bytes_cut(&evidence->input, own->answer.length);
    own->rule = isa_rule_for(isa, reading->text, &instruction);
    own->may_join = pattern_matches(judge->setup->joined_words, reading->text);
}

static Trip objection_in(const Setup *setup, const Assembly *assembly) {
    const MessageClasses *classes = &setup->messages;
    const char *message = assembly->message;
    if (assembly_is_clean(setup, assembly))
        return TRIP_NOT_ASKED;
    if (pattern_matches(classes->doubts, message))
        return TRIP_DOUBTED;
    if (pattern_matches(classes->forbids, message))
        return TRIP_FORBIDDEN;
    if (pattern_matches(classes->lacks, message) || g_str_equal(message, MESSAGE_BROKE))
        return TRIP_LACKED;
    return TRIP_REFUSED;
}

static void note_trip(const Isa *isa, const Evidence *evidence, DecoderEvidence *own,
                      AssemblerKind kind) {
    const Reading *reading = reading_of(own);
    const Bytes *bytes = &reading->assemblies[kind].bytes;
    own->trips[kind] = reading->objections[kind];
    if (reading->objections[kind])
        return;
    bool exact = bytes->size == own->answer.length && bytes_start_with(&evidence->input, bytes);
    own->trips[kind] = exact ? TRIP_EXACT : TRIP_OTHER;
    if (own->rebuilt.size)
        return;
    own->rebuilt = *bytes;
    Bytes cores[] = {
        encoding_without_prefixes(&isa->encoding, bytes_cut(&evidence->input, own->answer.length)),
        encoding_without_prefixes(&isa->encoding, *bytes)};
    own->keeps_opcode = bytes_equal(&cores[0], &cores[1]);
}

static void note_agreement(const Evidence *evidence, DecoderSet readers) {
    FOR_EACH_DECODER (d, readers) {
        DecoderEvidence *one = &evidence->of[d];
        one->agreeing = 0;
        FOR_EACH_DECODER (other, readers) {
            const DecoderEvidence *two = &evidence->of[other];
            bool same_bytes = (one->rebuilt.size && bytes_equal(&one->rebuilt, &two->rebuilt)) ||
                              (took_trip(one, TRIP_EXACT) && took_trip(two, TRIP_EXACT) &&
                               !took_trip(one, TRIP_OTHER) && !took_trip(two, TRIP_OTHER));
            if (one->answer.length == two->answer.length &&
                (one->normal == two->normal || same_bytes))
                one->agreeing |= only_decoder(other);
        }
    }
}

/* The readers on whose texts the next assembler's word could change a verdict: at first, all. */
static DecoderSet readers_in_doubt(const Setup *setup, const Evidence *evidence) {
    const Witnesses *witnesses = &setup->witnesses;
    DecoderSet readers = evidence_readers(evidence, witnesses->decoders);
    DecoderSet rejecters = evidence_rejecters(evidence, witnesses->decoders);
    DecoderSet its_kin = witnesses->assembler_kin[ASSEMBLER_LLVM];
    DecoderSet doubtful = 0;
    FOR_EACH_DECODER (d, readers) {
        const DecoderEvidence *own = &evidence->of[d];
        Trip first = own->trips[ASSEMBLER_GNU];
        bool is_uncontested = !rejecters && own->agreeing == readers;
        bool its_kin_agrees =
            (own->agreeing & its_kin) && !(rejecters & its_kin & witnesses->strict);
        bool is_settled = (first == TRIP_EXACT && (!rejecters || its_kin_agrees)) ||
                          (first == TRIP_OTHER && is_uncontested) ||
                          (first != TRIP_NOT_ASKED && rejecters && falls_under(own, RULE_INVALID));
        doubtful |= is_settled ? 0 : only_decoder(d);
    }
    return doubtful;
}

static void reassemble(Judge *judge, JudgedBatch *judged, AssemblerKind kind) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_autoptr(GPtrArray) queued = g_ptr_array_new();
    g_autofree DecoderSet *asked = g_new(DecoderSet, judged->count);
    for (size_t i = 0; i < judged->count; i++) {
        asked[i] = readers_in_doubt(judge->setup, &judged->evidence[i]);
        FOR_EACH_DECODER (d, asked[i]) {
            Reading *reading = reading_of(&judged->evidence[i].of[d]);
            if (reading->is_queued[kind])
                continue;
            reading->is_queued[kind] = true;
            AssemblyJob job = {reading->text, &reading->assemblies[kind]};
            g_array_append_val(jobs, job);
            g_ptr_array_add(queued, reading);
        }
    }
    assemble_batch(&judge->setup->assemblers.of[kind], NULL, jobs, judged->strings);
    for (size_t i = 0; i < queued->len; i++) {
        Reading *reading = queued->pdata[i];
        reading->objections[kind] = objection_in(judge->setup, &reading->assemblies[kind]);
    }
    for (size_t i = 0; i < judged->count; i++) {
        const Evidence *evidence = &judged->evidence[i];
        FOR_EACH_DECODER (d, asked[i]) {
            note_trip(judge->setup->isa, evidence, &evidence->of[d], kind);
        }
        note_agreement(evidence, asked[i] ? evidence_readers(evidence, judged->decoders) : 0);
    }
}

void gather_round_trips(Judge *judge, JudgedBatch *judged) {
    for (size_t i = 0; i < judged->count; i++)
        for (size_t d = 0; d < judged->decoders; d++)
            take_answer(judge, judged, i, d);
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (judge->setup->assemblers.of[kind].path)
            reassemble(judge, judged, kind);
}
