#include "cause/describe.h"

#include "oracle/message_key.h"
#include "text/fields.h"

#include <stdio.h>
#include <string.h>

static const char *phrase_of_dispute(Ground ground) {
    switch (ground) {
    case GROUND_UNPREDICTABLE:
        return "encodings whose result is unpredictable";
    case GROUND_LENGTHS_UNDECIDED:
        return "the length";
    case GROUND_TEXTS_UNDECIDED:
        return "texts that reassembly cannot tell apart";
    case GROUND_UNASSEMBLED:
        return "texts that no assembler takes";
    case GROUND_NOT_CANONICAL:
        return "encodings that no assembler produces";
    case GROUND_ONE_FAMILY:
        return "forms that only one family of tools accepts";
    case GROUND_STRICT_REJECTION:
        return "forms that a strict decoder rejects";
    default:
        return "inputs whose validity nothing shows";
    }
}

/* Gives the wordings of one mistake the same phrase. */
static void reword(Diagnoser *diagnoser, Symptom *symptom) {
    dialect_respell(diagnoser->phrases, g_string_assign(diagnoser->buffer, symptom->phrase), 0, 0);
    g_strlcpy(symptom->phrase, diagnoser->buffer->str, sizeof symptom->phrase);
}

static MessageKey objection_to(const DecoderEvidence *cited) {
    return message_key(gravest_objection(cited)->why);
}

static void describe_forbidden(Diagnoser *diagnoser, const DecoderEvidence *cited,
                               Symptom *symptom) {
    if (cited->claims[ORACLE_RULES].kind == CLAIM_FORBIDDEN) {
        symptom_set(symptom, SYMPTOM_STATED, "accepts what is invalid: %s",
                    cited->claims[ORACLE_RULES].why);
        return;
    }
    MessageKey key = objection_to(cited);
    symptom_set(symptom, SYMPTOM_STATED, "accepts what an assembler forbids: %s",
                *key.text ? key.text : "no such operands");
    reword(diagnoser, symptom);
}

bool describe_stated(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                     const Ruling *ruling, Symptom *symptom) {
    const DecoderEvidence *cited = &evidence->of[ruling->cited];
    const char *extension = evidence->of[decoder].support.extension;
    if (ruling->ground == GROUND_FORBIDDEN)
        describe_forbidden(diagnoser, cited, symptom);
    else if (ruling->ground == GROUND_STOPS_AT_PREFIX ||
             (ruling->ground == GROUND_LENGTH_ON_CPU && evidence->of[decoder].lone_prefix))
        symptom_set(symptom, SYMPTOM_STATED, "returns a prefix as an instruction of its own");
    else if (ruling->ground == GROUND_NOBODY_ASSEMBLES && *objection_to(cited).text)
        symptom_set(symptom, SYMPTOM_STATED, "accepts forms that do not exist (%s)",
                    objection_to(cited).text);
    else if (ruling->ground == GROUND_TRUNCATED)
        symptom_set(symptom, SYMPTOM_STATED, "accepts an instruction that is cut short");
    else if (ruling->ground == GROUND_IMPOSSIBLE_LENGTH)
        symptom_set(symptom, SYMPTOM_STATED, "accepts an instruction of a length that none has");
    else if (ruling->ground == GROUND_OTHER_VARIANT)
        symptom_set(symptom, SYMPTOM_STATED, "reads another variant: %s",
                    cited->claims[ORACLE_RULES].name);
    else if (ruling->ground == GROUND_AMBIGUOUS)
        symptom_set(symptom, SYMPTOM_STATED, "differs where the ISA does not decide: %s",
                    cited->claims[ORACLE_RULES].name);
    else if (ruling_verdict(ruling) == VERDICT_UNSUPPORTED)
        symptom_set(symptom, SYMPTOM_STATED, "lacks instructions%s%s",
                    extension ? " that need " : "", extension ? extension : "");
    else if (ruling_verdict(ruling) == VERDICT_DISPUTED)
        symptom_set(symptom, SYMPTOM_STATED, "differs from other decoders on %s",
                    phrase_of_dispute(ruling->ground));
    else
        return false;
    return true;
}

static char *evened_out(Diagnoser *diagnoser, const char *normal) {
    dialect_respell(diagnoser->judge->setup->comparison, g_string_assign(diagnoser->buffer, normal),
                    0, 0);
    dialect_respell(diagnoser->likeness, diagnoser->buffer, 0, 0);
    return g_strdup(diagnoser->buffer->str);
}

bool shows_wrong_operand(Diagnoser *diagnoser, size_t decoder, const Answer *answer,
                         const Symptom *symptom) {
    g_autofree char *text =
        evened_out(diagnoser, judge_normalise(diagnoser->judge, decoder, answer, 0));
    return symptom_operand_recurs(diagnoser->isa, symptom, text);
}

unsigned count_differences(Diagnoser *diagnoser, const char *seen, const char *right) {
    g_autofree char *evened_seen = evened_out(diagnoser, seen);
    g_autofree char *evened_right = evened_out(diagnoser, right);
    Symptom symptom;
    unsigned count = symptom_between(diagnoser->isa, evened_seen, evened_right, &symptom);
    return symptom.kind == SYMPTOM_SPELLING ? 0 : count;
}

/* Aliases of one instruction differ in their operands, but end in the same number. */
static bool has_wrong_sign_at_end(const Isa *isa, const char *seen, const char *right,
                                  Symptom *symptom) {
    const char *texts[] = {seen, right};
    char ends[2][TEXT_CAPACITY];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *start = strrchr(texts[i], strchr(texts[i], ',') ? ',' : ' ');
        snprintf(ends[i], sizeof ends[i], "_ %s", start ? start + 1 : "");
    }
    symptom_between(isa, ends[0], ends[1], symptom);
    return symptom->kind == SYMPTOM_SIGN;
}

/* Mnemonics with one stem are forms of one instruction. */
static void describe_mnemonic(Diagnoser *diagnoser, const Evidence *evidence, const char *seen,
                              DecoderSet correct, Symptom *symptom) {
    char stem[NAME_CAPACITY];
    stem_of(diagnoser, seen, stem);
    Span mnemonic = text_mnemonic(diagnoser->isa, (Span){seen, strlen(seen)});
    bool shares_stem = false;
    bool is_bare = span_equal(mnemonic, (Span){stem, strlen(stem)});
    FOR_EACH_DECODER (d, correct) {
        if (!share_stem(diagnoser, seen, evidence->of[d].normal))
            continue;
        shares_stem = true;
        Symptom at_end;
        if (has_wrong_sign_at_end(diagnoser->isa, seen, evidence->of[d].normal, &at_end)) {
            *symptom = at_end;
            return;
        }
    }
    if (shares_stem && is_bare)
        symptom_set(symptom, SYMPTOM_BARE_STEM, "drops the mnemonic's suffix");
    else if (shares_stem && symptom->kind == SYMPTOM_MNEMONIC)
        symptom_set(symptom, SYMPTOM_VARIANT, "picks the wrong variant of a mnemonic");
    else if (symptom->kind == SYMPTOM_MNEMONIC)
        symptom_set(symptom, SYMPTOM_MNEMONIC, "shows `%s` for", stem);
}

static bool have_one_mnemonic(const Isa *isa, const char *one, const char *other) {
    return span_equal(mnemonic_of(isa, one), mnemonic_of(isa, other));
}

/* A mnemonic that differs may be only another name for the right one. If so, returns the wrong text
 * in the right decoder's words, as it reads the reassembled bytes; or else NULL. */
static char *in_words_of(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                         size_t right) {
    const Isa *isa = diagnoser->isa;
    const DecoderEvidence *own = &evidence->of[decoder];
    const char *model = evidence->of[right].normal;
    bool is_other_name = own->redecode.texts && !have_one_mnemonic(isa, own->normal, model) &&
                         have_one_mnemonic(isa, own->redecode.texts[right], model) &&
                         !g_str_equal(own->redecode.texts[right], model);
    return is_other_name ? evened_out(diagnoser, own->redecode.texts[right]) : NULL;
}

/* Compares with the right text that is most like the wrong one, so that dialect does not show. */
static void describe_wrong_text(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                                DecoderSet correct, Symptom *symptom) {
    symptom_set(symptom, SYMPTOM_SPELLING, "shows a text that no assembler takes");
    g_autofree char *seen = evened_out(diagnoser, evidence->of[decoder].normal);
    unsigned fewest = UINT_MAX;
    FOR_EACH_DECODER (d, correct) {
        g_autofree char *right = evened_out(diagnoser, evidence->of[d].normal);
        g_autofree char *echo = in_words_of(diagnoser, evidence, decoder, d);
        Symptom found;
        /* The decoder's own words say more than another's. */
        unsigned differences = echo ? symptom_between(diagnoser->isa, echo, right, &found) + 1
                                    : symptom_between(diagnoser->isa, seen, right, &found);
        bool wins_tie = found.kind != symptom->kind ? found.kind > symptom->kind
                                                    : strcmp(found.phrase, symptom->phrase) < 0;
        if (differences < fewest || (differences == fewest && wins_tie)) {
            fewest = differences;
            *symptom = found;
        }
    }
    if (symptom->kind == SYMPTOM_MNEMONIC || symptom->kind == SYMPTOM_LETTER ||
        symptom->kind == SYMPTOM_SUFFIX)
        describe_mnemonic(diagnoser, evidence, seen, correct, symptom);
    reword(diagnoser, symptom);
}

/* Says what the rejected input has that the form which the decoder accepts has not. */
static void describe_rejection(Diagnoser *diagnoser, const DecoderEvidence *own,
                               const DecoderEvidence *model, Symptom *symptom) {
    static const char *const phrases[] = {
        [SYMPTOM_OPERAND_MISSING] = "with a further operand",
        [SYMPTOM_DECORATION_MISSING] = "with a further operand",
        [SYMPTOM_PART_MISSING] = "whose operand has a further part",
        [SYMPTOM_PART_EXTRA] = "whose operand lacks an optional part",
        [SYMPTOM_OPERAND_KIND] = "with another size or kind of operand",
        [SYMPTOM_REGISTER] = "with certain registers",
        [SYMPTOM_STATED] = NULL,
    };
    if (!own->support.neighbour_text) {
        symptom_set(symptom, SYMPTOM_REJECTION, "rejects a redundant encoding");
        return;
    }
    g_autofree char *accepted = evened_out(diagnoser, own->support.neighbour_text);
    g_autofree char *rejected = evened_out(diagnoser, model->normal);
    Symptom difference;
    symptom_between(diagnoser->isa, accepted, rejected, &difference);
    const char *phrase = phrases[difference.kind];
    symptom_set(symptom, SYMPTOM_REJECTION, "rejects valid forms %s",
                phrase ? phrase : "with certain values");
}

static void describe_failure(const Answer *answer, Symptom *symptom) {
    if (answer->kind == ANSWER_HUNG) {
        symptom_set(symptom, SYMPTOM_FAILURE, "hangs");
        return;
    }
    static const char opening[] = "it ended with ";
    const char *ending =
        g_str_has_prefix(answer->text, opening) ? answer->text + strlen(opening) : "";
    symptom_set(symptom, SYMPTOM_FAILURE, "crashes with %.*s", (int)strcspn(ending, ":"), ending);
}

/* Bytes that a decoder takes too many may give the right operand by chance. */
static bool shows_last_byte(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder) {
    const Answer *own = &evidence->of[decoder].answer;
    g_autoptr(GArray) changed = g_array_append_val(bytes_array_new(), evidence->input.bytes);
    bytes_at(changed, 0)->at[MIN(own->length, evidence->input.bytes.size) - 1] ^= UINT8_MAX;
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&diagnoser->judge->workers, decoder, changed, &answers);
    return answers.at[0].length == own->length && !g_str_equal(answers.at[0].text, own->text);
}

static bool is_length_of_operands(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                                  const DecoderEvidence *right) {
    const DecoderEvidence *own = &evidence->of[decoder];
    if (!own->normal || !right->normal ||
        !(texts_resemble(diagnoser->isa, own->normal, right->normal) ||
          share_stem(diagnoser, own->normal, right->normal)))
        return false;
    return !bytes_equal(&own->reassembled, &right->reassembled) ||
           (own->answer.length > right->answer.length &&
            shows_last_byte(diagnoser, evidence, decoder));
}

void describe_symptom(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                      const Ruling *ruling, DecoderSet correct, Symptom *symptom) {
    const DecoderEvidence *own = &evidence->of[decoder];
    const DecoderEvidence *cited = &evidence->of[ruling->cited];
    Verdict verdict = ruling_verdict(ruling);
    unsigned right_length = ruling->ground == GROUND_LENGTH_ON_CPU
                                ? own->claims[ORACLE_PROCESSOR].length
                                : cited->answer.length;
    if (describe_stated(diagnoser, evidence, decoder, ruling, symptom))
        return;
    if (verdict == VERDICT_WRONG_TEXT)
        describe_wrong_text(diagnoser, evidence, decoder, correct, symptom);
    else if (verdict == VERDICT_WRONG_LENGTH)
        symptom_set(symptom, SYMPTOM_LENGTH, "takes too %s bytes",
                    own->answer.length > right_length ? "many" : "few");
    else if (verdict == VERDICT_REJECTS_VALID)
        describe_rejection(diagnoser, own, cited, symptom);
    else if (ruling->ground == GROUND_NOBODY_ASSEMBLES)
        symptom_set(symptom, SYMPTOM_ACCEPTANCE, "accepts operands that do not exist");
    else if (verdict == VERDICT_ACCEPTS_INVALID)
        symptom_set(symptom, SYMPTOM_ACCEPTANCE, "ignores bits that make the encoding invalid");
    else
        describe_failure(&own->answer, symptom);
    symptom->in_operands = verdict == VERDICT_WRONG_LENGTH &&
                           is_length_of_operands(diagnoser, evidence, decoder, cited);
}
