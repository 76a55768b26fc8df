#include "cause/outcome.h"

#include "base/hash_set.h"
#include "oracle/message_key.h"
#include "text/format.h"

#include <string.h>
#include <xxhash.h>

static void *key_of(const Input *input) {
    return GSIZE_TO_POINTER(input_hash(input, 0));
}

const Outcome *outcomes_of(const Diagnoser *diagnoser, const Input *input) {
    return g_hash_table_lookup(diagnoser->outcomes, key_of(input));
}

bool symptom_of_ground(const Evidence *evidence, size_t decoder, const Ruling *ruling,
                       Symptom *symptom) {
    const DecoderEvidence *own = &evidence->of[decoder];
    const DecoderEvidence *cited = &evidence->of[ruling->cited];
    const Claim *objection = gravest_objection(cited);
    Ground ground = ruling->ground == GROUND_LENGTH_ON_CPU && own->lone_prefix
                        ? GROUND_STOPS_AT_PREFIX
                        : ruling->ground;
    if (ground == GROUND_FORBIDDEN && objection->authority == AUTHORITY_MANUAL) {
        *symptom = symptom_new(SYMPTOM_OF_GROUND, objection->why);
    } else if (ground == GROUND_FORBIDDEN || ground == GROUND_NOBODY_ASSEMBLES) {
        *symptom = symptom_new(SYMPTOM_OF_GROUND, message_key(objection->why).text);
        strcpy(symptom->how, "assembler");
    } else if (ground == GROUND_WRONG_BY_RULE) {
        *symptom = symptom_new(SYMPTOM_OF_GROUND, cited->claims[ORACLE_RULES].why);
    } else if (ground == GROUND_OTHER_VARIANT || ground == GROUND_AMBIGUOUS) {
        *symptom = symptom_new(SYMPTOM_OF_GROUND, cited->claims[ORACLE_RULES].name);
    } else if (ruling_verdict(ruling) == VERDICT_UNSUPPORTED) {
        *symptom =
            symptom_new(SYMPTOM_OF_GROUND, own->support.extension ? own->support.extension : "");
        ground = GROUND_LACKS_INSTRUCTION;
    } else if (ruling_verdict(ruling) == VERDICT_DISPUTED || ground == GROUND_STOPS_AT_PREFIX ||
               ground == GROUND_NEEDLESS_SOFT_FAILURE || ground == GROUND_TRUNCATED ||
               ground == GROUND_IMPOSSIBLE_LENGTH) {
        *symptom = (Symptom){SYMPTOM_OF_GROUND};
    } else {
        return false;
    }
    symptom->ground = (uint8_t)ground;
    return ground != GROUND_NOBODY_ASSEMBLES || *symptom->what;
}

/* The right text that is most like the wrong one, so that dialect does not show. A wrong text under
 * another name, as `cset` for `csinc`, is compared as the right decoder reads its bytes. */
static void compare_with_right_texts(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                                     Outcome *outcome) {
    const DecoderEvidence *own = &evidence->of[decoder];
    Difference *best = &outcome->difference;
    DecoderSet alike = diagnoser->judge->setup->same_dialect[decoder];
    best->cost = UINT_MAX;
    for (DecoderSet rest = outcome->right; rest;) {
        size_t d = evidence_best_reader(evidence, rest & alike ? rest & alike : rest);
        rest &= ~only_decoder(d);
        const char *wordings[] = {own->normal, own->redecode.texts ? own->redecode.texts[d] : ""};
        for (unsigned i = 0; i < G_N_ELEMENTS(wordings) && *wordings[i]; i++) {
            Difference found;
            texts_compare(diagnoser, wordings[i], evidence->of[d].normal, &found);
            found.cost =
                found.symptom.kind == SYMPTOM_SPELLING ? UINT_MAX - 1 : 2 * found.cost + 3 * i;
            if (found.cost < best->cost ||
                (found.cost == best->cost && found.symptom.kind > best->symptom.kind)) {
                *best = found;
                outcome->reference = d;
            }
        }
    }
}

/* A text that does not parse has one symptom, whatever else is known. */
static void describe_wrong_text(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                                Outcome *outcome) {
    Instruction seen;
    instruction_parse(diagnoser->isa, evidence->of[decoder].normal, &seen);
    const DecoderEvidence *own = &evidence->of[decoder];
    if (seen.is_malformed && (!own->reassembled.size || claimed(own, CLAIM_REFUSED)))
        outcome->difference.symptom.kind = SYMPTOM_MALFORMED;
    else if (outcome->right)
        compare_with_right_texts(diagnoser, evidence, decoder, outcome);
    else
        outcome->difference.symptom = symptom_new(SYMPTOM_SPELLING, "refused");
}

/* By what the rejected text has that the form which the decoder accepts has not. */
static Symptom describe_rejection(Diagnoser *diagnoser, const char *accepted,
                                  const char *rejected) {
    if (!accepted)
        return symptom_new(SYMPTOM_REJECTION, "");
    Difference difference;
    texts_compare(diagnoser, accepted, rejected, &difference);
    SymptomKind kind = difference.symptom.kind;
    if (kind == SYMPTOM_NAME || kind == SYMPTOM_NUMBER || kind >= SYMPTOM_SIGN)
        return symptom_new(SYMPTOM_REJECTION, "values");
    bool is_replaced = *difference.seen && *difference.right;
    return symptom_new(SYMPTOM_REJECTION, is_replaced ? "registers" : "kinds of operand");
}

/* By the signal or the status, without the decoder's last words. */
static Symptom describe_failure(const Answer *answer) {
    const char *with = answer->kind == ANSWER_CRASHED ? strstr(answer->text, " with ") : NULL;
    g_autofree char *ending = with ? g_strndup(with, strcspn(with, ":")) : g_strdup("");
    return symptom_new(SYMPTOM_FAILURE, ending);
}

static void describe(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                     const Ruling *ruling, Outcome *outcome) {
    const DecoderEvidence *own = &evidence->of[decoder];
    const DecoderEvidence *cited = &evidence->of[ruling->cited];
    Symptom *symptom = &outcome->difference.symptom;
    unsigned right_length = ruling->ground == GROUND_LENGTH_ON_CPU
                                ? own->claims[ORACLE_PROCESSOR].length
                                : cited->answer.length;
    if (symptom_of_ground(evidence, decoder, ruling, symptom))
        return;
    *symptom = (Symptom){0};
    if (outcome->verdict == VERDICT_WRONG_TEXT)
        describe_wrong_text(diagnoser, evidence, decoder, outcome);
    else if (outcome->verdict == VERDICT_WRONG_LENGTH)
        *symptom =
            (Symptom){SYMPTOM_LENGTH,
                      .direction = own->answer.length > right_length ? OFF_TOO_HIGH : OFF_TOO_LOW};
    else if (outcome->verdict == VERDICT_REJECTS_VALID)
        *symptom = describe_rejection(diagnoser, own->support.neighbour_text, cited->normal);
    else if (outcome->verdict == VERDICT_ACCEPTS_INVALID)
        *symptom = (Symptom){SYMPTOM_ACCEPTANCE, .ground = (uint8_t)ruling->ground};
    else
        *symptom = describe_failure(&own->answer);
}

/* One that knows the instruction, and of those a strict one, and then the first by name. */
static size_t choose_rejecter(const Evidence *evidence, DecoderSet strict) {
    size_t best = first_decoder(evidence->rejecters);
    FOR_EACH_DECODER (d, evidence->rejecters) {
        int order = (int)evidence->of[best].support.kind - (int)evidence->of[d].support.kind;
        order = order ? order : has_decoder(strict, best) - has_decoder(strict, d);
        order = order ? order : strcmp(evidence->of[d].name, evidence->of[best].name);
        best = order < 0 ? d : best;
    }
    return best;
}

static void locate(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index, size_t decoder,
                   Outcome *outcome) {
    const Evidence *evidence = &judged->evidence[index];
    const Ruling *ruling = &judged_rulings(judged, index)[decoder];
    /* The texts that convict this one may stand disputed, if a rejection contests the input. */
    bool is_misread =
        outcome->verdict == VERDICT_WRONG_TEXT || outcome->verdict == VERDICT_WRONG_LENGTH;
    outcome->right = judged_correct_readers(judged, index) |
                     (is_misread ? ruling->references & evidence->readers : 0);
    DecoderSet own = evidence->readers & only_decoder(decoder);
    DecoderSet readers = outcome->right ? outcome->right : own;
    readers = readers ? readers : evidence->readers;
    DecoderSet alike = readers & diagnoser->judge->setup->same_dialect[decoder];
    outcome->reference =
        readers ? evidence_best_reader(evidence, alike ? alike : readers) : decoder;
    describe(diagnoser, evidence, decoder, ruling, outcome);
    outcome->difference.kinds |= 1U << outcome->difference.symptom.kind;
    const DecoderEvidence *reference = &evidence->of[outcome->reference];
    outcome->rival = outcome->reference == decoder && evidence->rejecters
                         ? choose_rejecter(evidence, diagnoser->judge->setup->families.strict)
                         : decoder;
    outcome->is_canonical = round_trips(reference);
    outcome->stem = readers ? stem_of(diagnoser, reference->normal) : "";
    outcome->own_stem = outcome->verdict == VERDICT_WRONG_TEXT
                            ? stem_of(diagnoser, evidence->of[decoder].normal)
                            : outcome->stem;
}

/* A target is counted from the instruction's start, so it moves with each prefix. */
static uint64_t reading_of(const char *normal) {
    const char *target = strstr(normal, ".+");
    target = target ? target : strstr(normal, ".-");
    return XXH3_64bits(normal, target ? (size_t)(target - normal) : strlen(normal));
}

const Outcome *outcomes_from_judged(Diagnoser *diagnoser, const JudgedBatch *judged, size_t index) {
    const Evidence *evidence = &judged->evidence[index];
    const Outcome *known = outcomes_of(diagnoser, &evidence->input);
    if (known)
        return known;
    unsigned longest = 0;
    for (size_t d = 0; d < judged->decoders; d++)
        longest = MAX(longest, evidence->of[d].answer.length);
    Outcome *outcomes = g_new0(Outcome, judged->decoders);
    for (size_t d = 0; d < judged->decoders; d++) {
        const char *normal = evidence->of[d].normal;
        outcomes[d].verdict = ruling_verdict(&judged_rulings(judged, index)[d]);
        outcomes[d].reading = normal ? reading_of(normal) : 0;
        outcomes[d].length = longest;
        if (!has_decoder(diagnoser->judge->setup->under_test, d))
            continue;
        outcomes[d].format = normal ? format_hash(diagnoser->isa, normal) : 0;
        if (verdict_blames(outcomes[d].verdict))
            locate(diagnoser, judged, index, d, &outcomes[d]);
        else if (outcomes[d].verdict == VERDICT_DISPUTED && normal)
            outcomes[d].own_stem = stem_of(diagnoser, normal);
    }
    g_hash_table_insert(diagnoser->outcomes, key_of(&evidence->input), outcomes);
    return outcomes;
}

void outcomes_learn(Diagnoser *diagnoser, const GArray *inputs) {
    g_autoptr(GArray) unknown = input_array_new();
    HashSet met = {0};
    for (size_t i = 0; i < inputs->len; i++) {
        const Input *input = input_at(inputs, i);
        if (!outcomes_of(diagnoser, input) && hash_set_add(&met, input_hash(input, 0)))
            input_append(unknown, *input);
    }
    hash_set_clear(&met);
    g_autoptr(JudgedBatch) judged = unknown->len ? judge_inputs(diagnoser->judge, unknown) : NULL;
    for (size_t i = 0; i < unknown->len; i++)
        outcomes_from_judged(diagnoser, judged, i);
}
