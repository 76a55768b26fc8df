#include "assemble/batch.h"
#include "text/fields.h"
#include "verdict/gather.h"

/* Where every decoder agrees, nobody could object to the rebuilt bytes. */
static bool needs_echo(const Judge *judge, const Docket *docket, size_t index) {
    const Testimony *testimony = &docket->testimonies[index];
    bool first_is_exact = testimony->trips[ASSEMBLER_GNU] == TRIP_EXACT;
    return took_trip(testimony, TRIP_OTHER) && !first_is_exact &&
           testimony->agreeing != all_decoders(docket->decoders) &&
           !is_plainly_invalid(judge->setup, &docket->evidence[index / docket->decoders]);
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
static const char *bare_form(Judge *judge, Docket *docket, Echoes *echoes, const char *text) {
    char *bare = g_hash_table_lookup(echoes->bare_forms, text);
    if (!bare) {
        dialect_respell(judge->comparison, g_string_assign(judge->buffer, text), 0);
        bare = g_string_chunk_insert(docket->strings, judge->buffer->str);
        g_hash_table_insert(echoes->bare_forms, (void *)text, bare);
    }
    return bare;
}

static bool mean_the_same(Judge *judge, Docket *docket, Echoes *echoes, const char *one,
                          const char *other) {
    return g_str_equal(one, other) || g_str_equal(bare_form(judge, docket, echoes, one),
                                                  bare_form(judge, docket, echoes, other));
}

static void hear_echo(Judge *judge, Docket *docket, Echoes *echoes, const Evidence *evidence,
                      Testimony *testimony) {
    size_t place = place_of(echoes, &testimony->rebuilt);
    testimony->echoes = &docket->echoes[place * docket->decoders];
    for (size_t d = 0; d < docket->decoders; d++) {
        const Answer *echo = &echoes->answers.of[d].at[place];
        const Testimony *listener = &evidence->of[d];
        const char **normal = &docket->echoes[place * docket->decoders + d];
        if (!*normal)
            *normal = g_string_chunk_insert(docket->strings, judge_normalise(judge, d, echo));
        if (echo->length == testimony->rebuilt.size &&
            texts_resemble(judge->setup->isa, *normal, testimony->normal))
            testimony->accept_rebuilt |= only_decoder(d);
        else if (echo->length)
            testimony->misread_rebuilt |= only_decoder(d);
        if (listener->normal &&
            !(echo->length && mean_the_same(judge, docket, echoes, *normal, listener->normal)))
            testimony->tell_rebuilt |= only_decoder(d);
    }
}

/* A reader's claim that another's rebuilt bytes are not the input's instruction. */
typedef struct {
    Testimony *against;
    size_t objector;
    const char *text; /* its own for the rebuilt bytes */
    Assembly assembly;
} Objection;

/* One that reads the rebuilt bytes just as their text says needs no check. */
static void note_objections(Judge *judge, Docket *docket, Echoes *echoes, Testimony *testimony,
                            GArray *objections) {
    FOR_EACH_DECODER (d, testimony->tell_rebuilt & ~testimony->agreeing) {
        Objection objection = {testimony, d, testimony->echoes[d]};
        if (!mean_the_same(judge, docket, echoes, objection.text, testimony->normal))
            g_array_append_val(objections, objection);
    }
}

/* An objector may be right about the input and wrong about the rebuilt bytes. Its objection stands
 * unless its own text for them is refused, or assembles to something else again. */
static void drop_unsound_objections(const Judge *judge, const Docket *docket, GArray *objections) {
    const Assemblers *assemblers = &judge->setup->assemblers;
    AssemblerKind kind = assemblers->of[ASSEMBLER_GNU].path ? ASSEMBLER_GNU : ASSEMBLER_LLVM;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    for (size_t i = 0; i < objections->len; i++) {
        Objection *objection = &g_array_index(objections, Objection, i);
        if (objection->against->trips[kind] == TRIP_OTHER)
            g_array_append_vals(jobs, &(AssemblyJob){objection->text, &objection->assembly}, 1);
    }
    assemble_batch(&assemblers->of[kind], NULL, jobs, docket->strings);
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

void gather_echoes(Judge *judge, Docket *docket) {
    Echoes echoes = {.inputs = bytes_array_new(),
                     .places = g_hash_table_new(NULL, NULL),
                     .bare_forms = g_hash_table_new(g_str_hash, g_str_equal)};
    size_t testimonies = docket->count * docket->decoders;
    for (size_t i = 0; i < testimonies; i++)
        if (needs_echo(judge, docket, i))
            place_of(&echoes, &docket->testimonies[i].rebuilt);
    panel_ask_all(&judge->panel, echoes.inputs, &echoes.answers);
    docket->echoes = g_new0(const char *, echoes.inputs->len * docket->decoders);
    g_autoptr(GArray) objections = g_array_new(FALSE, FALSE, sizeof(Objection));
    for (size_t i = 0; i < testimonies; i++) {
        if (!needs_echo(judge, docket, i))
            continue;
        hear_echo(judge, docket, &echoes, &docket->evidence[i / docket->decoders],
                  &docket->testimonies[i]);
        note_objections(judge, docket, &echoes, &docket->testimonies[i], objections);
    }
    drop_unsound_objections(judge, docket, objections);
    answer_table_clear(&echoes.answers);
    g_hash_table_unref(echoes.places);
    g_hash_table_unref(echoes.bare_forms);
    g_array_unref(echoes.inputs);
}
