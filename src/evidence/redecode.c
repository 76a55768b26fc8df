/* A text may reassemble to other bytes because the instruction has two encodings (01d8 and 03c3),
 * or because it is wrong. The decoders tell which, by reading those bytes in the input's place. */
#include "evidence/gather.h"
#include "text/numbers.h"

/* One reader's reassembled bytes. */
typedef struct {
    const Evidence *evidence;
    DecoderEvidence *own;
    size_t place; /* among the distinct inputs */
} Subject;

/* A decoder's claim that the subject's bytes are not the input's instruction. */
typedef struct {
    const Subject *subject;
    size_t objector;
    Claim check; /* of its own text for them */
} Objection;

/* Where every decoder agrees, nobody could object to the bytes. */
static bool needs_redecode(const Setup *setup, const Evidence *evidence,
                           const DecoderEvidence *own) {
    return claimed(own, CLAIM_OTHER_BYTES) && own->claims[ORACLE_GNU_AS].kind != CLAIM_SAME_BYTES &&
           own->agreeing != evidence->asked && !is_plainly_invalid(setup, evidence);
}

static GArray *find_subjects(const Setup *setup, const JudgedBatch *judged, GArray *inputs) {
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(Subject));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < judged->count * judged->decoders; i++) {
        Subject subject = {&judged->evidence[i / judged->decoders], &judged->decoder_evidence[i]};
        if (!needs_redecode(setup, subject.evidence, subject.own))
            continue;
        Input input = input_with(&subject.evidence->input, subject.own->reassembled);
        void *key = GSIZE_TO_POINTER(input_hash(&input, 0));
        if (!g_hash_table_contains(places, key))
            g_hash_table_insert(places, key,
                                GUINT_TO_POINTER(g_array_append_val(inputs, input)->len));
        subject.place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key)) - 1;
        g_array_append_val(subjects, subject);
    }
    return subjects;
}

static bool mean_the_same(Judge *judge, const char *one, const char *other) {
    char comparable[TEXT_CAPACITY];
    if (g_str_equal(one, other))
        return true;
    g_strlcpy(comparable, judge_comparable(judge, one), sizeof comparable);
    return texts_differ_only_in_signs(judge->setup->isa, comparable,
                                      judge_comparable(judge, other));
}

/* In the words of any reader that agrees with it: 99 is `cltd` to some, and `cdq` to others. */
static bool resembles_subject(const Isa *isa, const Subject *subject, const char *text) {
    FOR_EACH_DECODER (d, subject->own->agreeing) {
        if (texts_resemble(isa, text, subject->evidence->of[d].normal))
            return true;
    }
    return false;
}

static void take_answers(Judge *judge, JudgedBatch *judged, const AnswerTable *answers,
                         const Subject *subject, GArray *objections) {
    DecoderEvidence *own = subject->own;
    const char **texts = &judged->redecoded[subject->place * judged->decoders];
    own->redecode.texts = texts;
    for (size_t d = 0; d < judged->decoders; d++) {
        const Answer *answer = &answers->of[d].at[subject->place];
        const char *of_input = subject->evidence->of[d].normal;
        if (!texts[d])
            texts[d] = g_string_chunk_insert(
                judged->strings,
                judge_normalise(judge, d, answer, subject->evidence->input.address));
        if (answer->length == own->reassembled.size &&
            resembles_subject(judge->setup->isa, subject, texts[d]))
            own->redecode.accepting |= only_decoder(d);
        else if (answer->length)
            own->redecode.misreading |= only_decoder(d);
        if (has_decoder(own->redecode.misreading & subject->evidence->rejecters, d))
            g_array_append_vals(objections, &(Objection){subject, d}, 1);
        if (!of_input || (answer->length && mean_the_same(judge, texts[d], of_input)))
            continue;
        own->redecode.objecting |= only_decoder(d);
        /* One that reads the bytes just as their text says needs no check. */
        if (*texts[d] && !has_decoder(own->agreeing, d) &&
            !mean_the_same(judge, texts[d], own->normal))
            g_array_append_vals(objections, &(Objection){subject, d}, 1);
    }
}

/* An objector may be right about the input and wrong about the reassembled bytes. Its objection
 * stands unless its own text for them is refused, or assembles to something else again. A
 * rejecter whose text gives them back only has another name for them: eieio for mbar, 7c0006ac. */
static void check_objections(const Setup *setup, JudgedBatch *judged, const GArray *inputs,
                             GArray *objections) {
    OracleKind kind = setup->oracles[ORACLE_GNU_AS].source ? ORACLE_GNU_AS : ORACLE_LLVM_MC;
    g_autoptr(GArray) questions = question_array_new();
    for (size_t i = 0; i < objections->len; i++) {
        Objection *objection = &g_array_index(objections, Objection, i);
        const Subject *subject = objection->subject;
        if (subject->own->claims[kind].kind == CLAIM_OTHER_BYTES)
            question_append(questions, (Question){input_at(inputs, subject->place),
                                                  subject->own->reassembled.size,
                                                  subject->own->redecode.texts[objection->objector],
                                                  subject->evidence->context, &objection->check});
    }
    oracle_ask(&setup->oracles[kind], questions, judged->strings);
    for (size_t i = 0; i < objections->len; i++) {
        const Objection *objection = &g_array_index(objections, Objection, i);
        Redecode *redecode = &objection->subject->own->redecode;
        DecoderSet objector = only_decoder(objection->objector);
        bool is_reader = objection->subject->evidence->readers & objector;
        if (is_reader && objection->check.kind > CLAIM_SAME_BYTES) {
            redecode->objecting &= ~objector;
            redecode->doubting |= objector;
        } else if (!is_reader && objection->check.kind == CLAIM_SAME_BYTES) {
            redecode->misreading &= ~objector;
            redecode->accepting |= objector;
        }
    }
}

void gather_redecodes(Judge *judge, JudgedBatch *judged) {
    g_autoptr(GArray) inputs = input_array_new();
    g_autoptr(GArray) subjects = find_subjects(judge->setup, judged, inputs);
    g_auto(AnswerTable) answers = {0};
    worker_set_ask_all(&judge->workers, inputs, &answers);
    judged->redecoded = g_new0(const char *, inputs->len * judged->decoders);
    g_autoptr(GArray) objections = g_array_new(FALSE, FALSE, sizeof(Objection));
    for (size_t i = 0; i < subjects->len; i++)
        take_answers(judge, judged, &answers, &g_array_index(subjects, Subject, i), objections);
    check_objections(judge->setup, judged, inputs, objections);
}
