#include "evidence/gather.h"
#include "oracle/assemble.h"
#include "text/fields.h"

/* Where every decoder agrees, nobody could object to the rebuilt bytes. */
static bool needs_echo(const Judge *judge, const JudgedBatch *judged, size_t index) {
    const DecoderEvidence *own = &judged->decoder_evidence[index];
    bool first_is_exact = own->trips[ASSEMBLER_GNU] == TRIP_EXACT;
    return took_trip(own, TRIP_OTHER) && !first_is_exact &&
           own->agreeing != all_decoders(judged->decoders) &&
           !is_plainly_invalid(judge->setup, &judged->evidence[index / judged->decoders]);
}

typedef struct {
    GArray *inputs;
    GHashTable *places; /* from rebuilt bytes' hash to one more than their index */
    AnswerTable answers;
    GHashTable *bare_forms;
} Echoes;

static size_t place_of(Echoes *echoes, const Bytes *rebuilt) {
    void *key = GSIZE_TO_POINTER(bytes_hash(rebuilt, 0));
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(echoes->places, key));
    if (!place) {
        place = g_array_append_vals(echoes->inputs, rebuilt, 1)->len;
        g_hash_table_insert(echoes->places, key, GSIZE_TO_POINTER(place));
    }
    return place - 1;
}

/* The text without what chooses among equivalent encodings. Each is compared many times. */
static const char *bare_form(Judge *judge, JudgedBatch *judged, Echoes *echoes, const char *text) {
    char *bare = g_hash_table_lookup(echoes->bare_forms, text);
    if (!bare) {
        dialect_respell(judge->comparison, g_string_assign(judge->buffer, text), 0, 0);
        bare = g_string_chunk_insert(judged->strings, judge->buffer->str);
        g_hash_table_insert(echoes->bare_forms, (void *)text, bare);
    }
    return bare;
}

static bool mean_the_same(Judge *judge, JudgedBatch *judged, Echoes *echoes, const char *one,
                          const char *other) {
    return g_str_equal(one, other) || g_str_equal(bare_form(judge, judged, echoes, one),
                                                  bare_form(judge, judged, echoes, other));
}

static void hear_echo(Judge *judge, JudgedBatch *judged, Echoes *echoes, const Evidence *evidence,
                      DecoderEvidence *own) {
    size_t place = place_of(echoes, &own->rebuilt);
    own->echoes = &judged->echoes[place * judged->decoders];
    for (size_t d = 0; d < judged->decoders; d++) {
        const Answer *echo = &echoes->answers.of[d].at[place];
        const DecoderEvidence *listener = &evidence->of[d];
        const char **normal = &judged->echoes[place * judged->decoders + d];
        if (!*normal)
            *normal = g_string_chunk_insert(judged->strings, judge_normalise(judge, d, echo));
        if (echo->length == own->rebuilt.size &&
            texts_resemble(judge->setup->isa, *normal, own->normal))
            own->accept_rebuilt |= only_decoder(d);
        else if (echo->length)
            own->misread_rebuilt |= only_decoder(d);
        if (listener->normal &&
            !(echo->length && mean_the_same(judge, judged, echoes, *normal, listener->normal)))
            own->tell_rebuilt |= only_decoder(d);
    }
}

/* A reader's claim that another's rebuilt bytes are not the input's instruction. */
typedef struct {
    DecoderEvidence *against;
    size_t objector;
    const char *text; /* its own for the rebuilt bytes */
    Assembly assembly;
} Objection;

/* One that reads the rebuilt bytes just as their text says needs no check. */
static void note_objections(Judge *judge, JudgedBatch *judged, Echoes *echoes, DecoderEvidence *own,
                            GArray *objections) {
    FOR_EACH_DECODER (d, own->tell_rebuilt & ~own->agreeing) {
        Objection objection = {own, d, own->echoes[d]};
        if (!mean_the_same(judge, judged, echoes, objection.text, own->normal))
            g_array_append_val(objections, objection);
    }
}

/* An objector may be right about the input and wrong about the rebuilt bytes. Its objection stands
 * unless its own text for them is refused, or assembles to something else again. */
static void drop_unsound_objections(const Judge *judge, const JudgedBatch *judged,
                                    GArray *objections) {
    const Assemblers *assemblers = &judge->setup->assemblers;
    AssemblerKind kind = assemblers->of[ASSEMBLER_GNU].path ? ASSEMBLER_GNU : ASSEMBLER_LLVM;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    for (size_t i = 0; i < objections->len; i++) {
        Objection *objection = &g_array_index(objections, Objection, i);
        if (objection->against->trips[kind] == TRIP_OTHER)
            g_array_append_vals(jobs, &(AssemblyJob){objection->text, &objection->assembly}, 1);
    }
    assemble_batch(&assemblers->of[kind], NULL, jobs, judged->strings);
    for (size_t i = 0; i < objections->len; i++) {
        Objection *objection = &g_array_index(objections, Objection, i);
        const Assembly *assembly = &objection->assembly;
        if (*objection->text && assembly->status != ASSEMBLY_NOT_ASKED &&
            !(assembly_is_clean(judge->setup, assembly) &&
              bytes_equal(&assembly->bytes, &objection->against->rebuilt))) {
            objection->against->tell_rebuilt &= ~only_decoder(objection->objector);
            objection->against->doubt_rebuilt |= only_decoder(objection->objector);
        }
    }
}

void gather_echoes(Judge *judge, JudgedBatch *judged) {
    Echoes echoes = {.inputs = bytes_array_new(),
                     .places = g_hash_table_new(NULL, NULL),
                     .bare_forms = g_hash_table_new(g_str_hash, g_str_equal)};
    size_t decoder_evidence = judged->count * judged->decoders;
    for (size_t i = 0; i < decoder_evidence; i++)
        if (needs_echo(judge, judged, i))
            place_of(&echoes, &judged->decoder_evidence[i].rebuilt);
    worker_set_ask_all_bytes(&judge->workers, echoes.inputs, &echoes.answers);
    judged->echoes = g_new0(const char *, echoes.inputs->len * judged->decoders);
    g_autoptr(GArray) objections = g_array_new(FALSE, FALSE, sizeof(Objection));
    for (size_t i = 0; i < decoder_evidence; i++) {
        if (!needs_echo(judge, judged, i))
            continue;
        hear_echo(judge, judged, &echoes, &judged->evidence[i / judged->decoders],
                  &judged->decoder_evidence[i]);
        note_objections(judge, judged, &echoes, &judged->decoder_evidence[i], objections);
    }
    drop_unsound_objections(judge, judged, objections);
    answer_table_clear(&echoes.answers);
    g_hash_table_unref(echoes.places);
    g_hash_table_unref(echoes.bare_forms);
    g_array_unref(echoes.inputs);
}
