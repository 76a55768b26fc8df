#include "report/expected.h"

#include "oracle/assemble.h"

/* A right decoder's text, and what one assembler makes of just those characters. */
typedef struct {
    size_t witness;
    size_t reader;
    AssemblerKind assembler;
    bool is_respelt;
    const char *text;
    Assembly result;
} Candidate;

static const char *as_printed(const Isa *isa, const Answer *answer, GStringChunk *texts) {
    Span body = text_body(isa, answer->text);
    return g_strstrip(g_string_chunk_insert_len(texts, body.start, (gssize)body.size));
}

static const char *respelt_for(const Assembler *assembler, const char *normal,
                               GStringChunk *texts) {
    g_autoptr(GString) text = g_string_new(normal);
    dialect_respell(assembler->dialect, text, 0, 0);
    return g_string_chunk_insert(texts, text->str);
}

static void add_candidates(const Assembler *assembler, const JudgedBatch *judged,
                           GStringChunk *texts, GArray *all) {
    guint first = all->len;
    for (size_t i = 0; i < judged->count; i++) {
        FOR_EACH_DECODER (d, judged_correct_readers(judged, i)) {
            const DecoderEvidence *own = &judged->evidence[i].of[d];
            Candidate both[] = {
                {i, d, assembler->kind, false, as_printed(assembler->isa, &own->answer, texts)},
                {i, d, assembler->kind, true, respelt_for(assembler, own->normal, texts)}};
            g_array_append_vals(all, both, G_N_ELEMENTS(both));
        }
    }
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    for (guint i = first; i < all->len; i++) {
        Candidate *one = &g_array_index(all, Candidate, i);
        const char *context = judged->evidence[one->witness].context;
        g_autofree char *lower = g_ascii_strdown(one->text, -1);
        AssemblyJob job = {g_string_chunk_insert(texts, lower), &one->result,
                           context ? respelt_for(assembler, context, texts) : NULL};
        g_array_append_val(jobs, job);
    }
    g_autoptr(Dialect) no_rules = dialect_load(assembler->isa, (const char *[]){NULL}, NULL);
    Assembler literal = *assembler;
    literal.dialect = no_rules;
    assemble_batch(&literal, NULL, jobs, texts);
}

/* 0 unless it gives the input, or the encoding by which its decoder was found right. */
static unsigned merit_of(const Setup *setup, const Evidence *evidence, const Witness *witness,
                         const Candidate *one) {
    const DecoderEvidence *reader = &evidence->of[one->reader];
    Bytes instruction = bytes_cut(&evidence->input.bytes, reader->answer.length);
    bool is_exact = bytes_equal(&one->result.bytes, &instruction);
    if (!assembly_is_clean(&setup->assemblers.of[one->assembler], &one->result) ||
        !(is_exact || bytes_equal(&one->result.bytes, &reader->reassembled)))
        return 0;
    const Answer *seen = &evidence->of[witness->cause->decoder].answer;
    /* From the weightiest. */
    const bool virtues[] = {!seen->length || !g_str_equal(one->text, seen->text), is_exact,
                            !one->is_respelt, one->assembler == ASSEMBLER_GNU,
                            (int)one->reader == witness->reference};
    unsigned merit = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(virtues); i++)
        merit = 2 * merit + virtues[i];
    return merit;
}

/* It gives other bytes than the right ones, and not just by a prefix. */
static bool misleads(const Encoding *encoding, const Evidence *evidence, const Candidate *one) {
    Bytes given = encoding_without_prefixes(encoding, one->result.bytes);
    Bytes right = encoding_without_prefixes(encoding, evidence->of[one->reader].reassembled);
    return !one->is_respelt && !evidence->input.address && one->result.status == ASSEMBLY_CLEAN &&
           !bytes_equal(&given, &right);
}

static json_t *assembly_json(const Setup *setup, const Candidate *best, DecoderSet misleading) {
    json_t *names = json_array();
    FOR_EACH_DECODER (d, misleading) {
        json_array_append_new(names, json_string(setup->roster.at[d].name));
    }
    return json_pack("{ss ss sb so}", "assembler", assembler_title(best->assembler), "hex",
                     bytes_hex(&best->result.bytes).text, "respelt", best->is_respelt, "misleading",
                     names);
}

static json_t *choose(const Setup *setup, const JudgedBatch *judged, size_t index,
                      const Witness *witness, const GArray *all) {
    const Evidence *evidence = &judged->evidence[index];
    const Candidate *best = NULL;
    DecoderSet misleading = 0;
    for (guint i = 0, most = 0; i < all->len; i++) {
        const Candidate *one = &g_array_index(all, Candidate, i);
        unsigned merit = one->witness == index ? merit_of(setup, evidence, witness, one) : 0;
        if (one->witness == index && !merit && misleads(&setup->isa->encoding, evidence, one))
            misleading |= only_decoder(one->reader);
        if (merit > most ||
            (best && merit == most &&
             g_strcmp0(evidence->of[one->reader].name, evidence->of[best->reader].name) < 0)) {
            best = one;
            most = merit;
        }
    }
    if (best)
        return json_pack("{ss ss so}", "expected", best->text, "expected_from",
                         evidence->of[best->reader].name, "assembly",
                         assembly_json(setup, best, misleading));
    /* The processor, or all other decoders, may vouch for a text that no assembler here takes. */
    const DecoderEvidence *right =
        judged_correct_readers(judged, index) ? &evidence->of[witness->reference] : NULL;
    return json_pack("{ss? ss? sn}", "expected", right ? right->answer.text : NULL, "expected_from",
                     right ? right->name : NULL, "assembly");
}

json_t *expected_texts(const Setup *setup, const JudgedBatch *judged, const Witness *witnesses) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 12);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (setup->assemblers.of[kind].path)
            add_candidates(&setup->assemblers.of[kind], judged, texts, all);
    json_t *chosen = json_array();
    for (size_t i = 0; i < judged->count; i++)
        json_array_append_new(chosen, choose(setup, judged, i, &witnesses[i], all));
    return chosen;
}
