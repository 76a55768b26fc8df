/* Names the extension that a rejecter lacks. The assemblers show only something that the
 * instruction needs, as AVX2 for SM4, so a decoder that can tell is asked too. */
#include "evidence/gather.h"
#include "text/fields.h"

#include <string.h>

static DecoderSet decoders_that_lack(const Evidence *evidence) {
    DecoderSet lacking = 0;
    FOR_EACH_DECODER (d, evidence->rejecters) {
        SupportKind kind = evidence->of[d].support.kind;
        lacking |= kind == LACKS_INSTRUCTION || kind == LACKS_EXTENSION ? only_decoder(d) : 0;
    }
    return lacking;
}

static const DecoderEvidence *best_reading(const Evidence *evidence) {
    return &evidence->of[evidence_best_reader(evidence, evidence->readers)];
}

/* The first by name that sees the same instruction; -1 if there is none. */
static int choose_namer(const Setup *setup, const Evidence *evidence) {
    const DecoderEvidence *best = best_reading(evidence);
    int namer = -1;
    FOR_EACH_DECODER (d, evidence->readers) {
        const DecoderEvidence *own = &evidence->of[d];
        if (setup->roster.at[d].names_extensions && !claimed(own, CLAIM_VARIANT) &&
            (has_decoder(best->agreeing, d) ||
             texts_resemble(setup->isa, own->normal, best->normal)) &&
            (namer < 0 || strcmp(own->name, evidence->of[namer].name) < 0))
            namer = (int)d;
    }
    return namer;
}

static void name_gaps(const Setup *setup, const Evidence *evidence, const char *told) {
    FOR_EACH_DECODER (d, decoders_that_lack(evidence)) {
        Support *support = &evidence->of[d].support;
        support->extension = extension_name(setup->extension_names, best_reading(evidence)->normal,
                                            told, support->extension);
    }
}

void gather_extension_names(Judge *judge, JudgedBatch *judged) {
    const Setup *setup = judge->setup;
    g_autofree int *namers = g_new(int, judged->count);
    DecoderSet asked = 0;
    for (size_t i = 0; i < judged->count; i++) {
        const Evidence *evidence = &judged->evidence[i];
        namers[i] = decoders_that_lack(evidence) ? choose_namer(setup, evidence) : -1;
        if (namers[i] < 0)
            name_gaps(setup, evidence, NULL);
        else
            asked |= only_decoder((size_t)namers[i]);
    }
    FOR_EACH_DECODER (d, asked) {
        g_autoptr(GArray) inputs = bytes_array_new();
        for (size_t i = 0; i < judged->count; i++)
            if (namers[i] == (int)d)
                g_array_append_val(inputs, judged->evidence[i].input.bytes);
        g_auto(Answers) answers = {0};
        worker_set_ask_extensions(&judge->workers, d, inputs, &answers);
        const Answer *answer = answers.at;
        for (size_t i = 0; i < judged->count; i++) {
            if (namers[i] != (int)d)
                continue;
            name_gaps(setup, &judged->evidence[i],
                      answer->length && *answer->text ? answer->text : NULL);
            answer++;
        }
    }
}
