#include "evidence/gather.h"
#include "text/numbers.h"

static bool breaks_rule(const DecoderEvidence *own) {
    return own->claims[ORACLE_RULES].kind == CLAIM_FORBIDDEN;
}

bool is_plainly_invalid(const Setup *setup, const Evidence *evidence) {
    bool is_invalid = false;
    FOR_EACH_DECODER (d, evidence->rejecters ? evidence->readers : 0) {
        const DecoderEvidence *own = &evidence->of[d];
        if (!breaks_rule(own) && (round_trips(own) || has_decoder(setup->families.strict, d)))
            return false;
        is_invalid |= breaks_rule(own) && own->answer.length <= evidence->input.bytes.size &&
                      encoding_allows_length(&setup->isa->encoding, own->answer.length);
    }
    return is_invalid;
}

/* Equal texts of one batch are one pointer. */
static void take_answer(Judge *judge, JudgedBatch *judged, size_t index, size_t decoder) {
    const Setup *setup = judge->setup;
    Evidence *evidence = &judged->evidence[index];
    DecoderEvidence *own = &evidence->of[decoder];
    own->name = setup->roster.at[decoder].name;
    own->answer = judged->answers.of[decoder].at[index];
    Span body = text_body(setup->isa, own->answer.kind == ANSWER_DECODED ? own->answer.text : "");
    own->lone_prefix = body.size && !text_mnemonic(setup->isa, body).size;
    evidence->asked |= own->answer.kind == ANSWER_NOT_ASKED ? 0 : only_decoder(decoder);
    if (own->answer.kind == ANSWER_REJECTED || own->lone_prefix) {
        evidence->rejecters |= only_decoder(decoder);
    } else if (own->answer.kind == ANSWER_DECODED) {
        evidence->readers |= only_decoder(decoder);
        evidence->marking |= own->answer.is_unpredictable ? only_decoder(decoder) : 0;
        own->normal = g_string_chunk_insert_const(
            judged->strings,
            judge_normalise(judge, decoder, &own->answer, evidence->input.address));
        own->may_join = pattern_matches(setup->joined_words, own->normal);
    }
}

static void note_bytes(const Encoding *encoding, const Evidence *evidence, DecoderEvidence *own,
                       const Claim *claim) {
    if (own->reassembled.size || !claim->bytes || claim->kind > CLAIM_OTHER_BYTES)
        return;
    own->reassembled = *claim->bytes;
    Bytes opcodes[] = {
        encoding_without_prefixes(encoding, bytes_cut(&evidence->input.bytes, own->answer.length)),
        encoding_without_prefixes(encoding, own->reassembled)};
    own->keeps_opcode = bytes_equal(&opcodes[0], &opcodes[1]);
}

static void note_agreement(const Evidence *evidence) {
    DecoderSet exact = evidence_claiming(evidence, evidence->readers, CLAIM_SAME_BYTES) &
                       ~evidence_claiming(evidence, evidence->readers, CLAIM_OTHER_BYTES);
    FOR_EACH_DECODER (d, evidence->readers) {
        DecoderEvidence *one = &evidence->of[d];
        one->agreeing = 0;
        FOR_EACH_DECODER (other, evidence->readers) {
            const DecoderEvidence *two = &evidence->of[other];
            bool agrees =
                one->normal == two->normal ||
                (has_decoder(exact, d) && has_decoder(exact, other)) ||
                (one->reassembled.size && bytes_equal(&one->reassembled, &two->reassembled));
            if (agrees && one->answer.length == two->answer.length)
                one->agreeing |= only_decoder(other);
        }
    }
}

/* Whether one of some readers has a text with the opposite sign to this one's. */
static bool has_rival_in_sign(const Isa *isa, const Evidence *evidence, size_t reader,
                              DecoderSet readers) {
    FOR_EACH_DECODER (d, readers) {
        const char *texts[] = {evidence->of[reader].normal, evidence->of[d].normal};
        if (texts[0] != texts[1] && texts_conflict_in_a_sign(isa, texts[0], texts[1]))
            return true;
    }
    return false;
}

/* The readers on whose texts the next oracle's word could change a verdict: at first, all. */
static DecoderSet readers_in_doubt(const Setup *setup, const Evidence *evidence) {
    const Families *families = &setup->families;
    DecoderSet rejecters = evidence->rejecters;
    DecoderSet its_kin = families->oracle_kin[ORACLE_LLVM_MC];
    DecoderSet doubtful = 0;
    FOR_EACH_DECODER (d, evidence->readers) {
        const DecoderEvidence *own = &evidence->of[d];
        ClaimKind first = own->claims[ORACLE_GNU_AS].kind;
        bool is_uncontested = !rejecters && own->agreeing == evidence->readers;
        bool its_kin_agrees =
            (own->agreeing & its_kin) && !(rejecters & its_kin & families->strict);
        bool is_settled = (first == CLAIM_SAME_BYTES && (!rejecters || its_kin_agrees)) ||
                          (first == CLAIM_OTHER_BYTES && is_uncontested) ||
                          (first != CLAIM_NONE && rejecters && breaks_rule(own));
        if (!is_settled || has_decoder(evidence->marking, d) ||
            (first == CLAIM_SAME_BYTES &&
             has_rival_in_sign(setup->isa, evidence, d, evidence->readers)))
            doubtful |= only_decoder(d);
    }
    return doubtful;
}

static void consult(const Setup *setup, JudgedBatch *judged, OracleKind kind) {
    g_autoptr(GArray) questions = question_array_new();
    for (Evidence *evidence = judged->evidence; evidence < judged->evidence + judged->count;
         evidence++) {
        bool can_be_told = kind == ORACLE_RULES || evidence->context || !evidence->input.after.size;
        FOR_EACH_DECODER (d, can_be_told ? readers_in_doubt(setup, evidence) : 0) {
            DecoderEvidence *own = &evidence->of[d];
            question_append(questions, (Question){&evidence->input, own->answer.length, own->normal,
                                                  evidence->context, &own->claims[kind]});
        }
    }
    oracle_ask(&setup->oracles[kind], questions, judged->strings);
    for (size_t i = 0; kind != ORACLE_RULES && i < judged->count; i++) {
        const Evidence *evidence = &judged->evidence[i];
        FOR_EACH_DECODER (d, evidence->readers) {
            DecoderEvidence *own = &evidence->of[d];
            note_bytes(&setup->isa->encoding, evidence, own, &own->claims[kind]);
        }
        note_agreement(evidence);
    }
}

static void drop_yielding_claims(const Evidence *evidence) {
    FOR_EACH_DECODER (d, evidence->readers) {
        Claim *claim = &evidence->of[d].claims[ORACLE_RULES];
        if (claim->yields && evidence_claiming(evidence, evidence->readers, CLAIM_SAME_BYTES))
            *claim = (Claim){0};
    }
}

/* An assembler may take MIPS's `slti $2,$3,65535` for -1. Nothing shows that in the bytes, so a
 * text that the other one refuses is compared with those that neither does. They must be spelt
 * alike, or the refusal may be of the spelling. */
static void note_cut_numbers(const Isa *isa, const Evidence *evidence) {
    DecoderSet exact = evidence_claiming(evidence, evidence->readers, CLAIM_SAME_BYTES);
    DecoderSet refused = evidence_claiming(evidence, exact, CLAIM_REFUSED);
    FOR_EACH_DECODER (d, refused) {
        evidence->of[d].is_cut_to_fit = has_rival_in_sign(isa, evidence, d, exact & ~refused);
    }
}

void gather_reassemblies(Judge *judge, JudgedBatch *judged) {
    for (size_t i = 0; i < judged->count; i++)
        for (size_t d = 0; d < judged->decoders; d++)
            take_answer(judge, judged, i, d);
    consult(judge->setup, judged, ORACLE_RULES);
    consult(judge->setup, judged, ORACLE_GNU_AS);
    consult(judge->setup, judged, ORACLE_LLVM_MC);
    for (size_t i = 0; i < judged->count; i++) {
        drop_yielding_claims(&judged->evidence[i]);
        note_cut_numbers(judge->setup->isa, &judged->evidence[i]);
    }
}
