#include "learn/fit.h"

#include "evidence/pipeline.h"
#include "learn/inputs.h"
#include "learn/lesson.h"

#include <string.h>

Fit measure_assembling(const Setup *setup, size_t decoder) {
    enum { INPUTS = 1024 };
    g_auto(Judge) judge = judge_new(setup);
    g_autoptr(GArray) inputs = random_inputs(setup->isa, INPUTS);
    g_autoptr(JudgedBatch) judged = judge_inputs(&judge, inputs);
    Fit fit = {0};
    for (const Evidence *evidence = judged->evidence; evidence < judged->evidence + judged->count;
         evidence++) {
        const DecoderEvidence *own = &evidence->of[decoder];
        if (!own->normal || evidence->rejecters)
            continue;
        const char *text = answer_as_given(&own->answer);
        fit.texts++;
        if (own->reassembled.size || own->agreeing != only_decoder(decoder))
            fit.assembling++;
        else if (!*fit.example || (strchr(text, ',') && (strlen(text) < strlen(fit.example) ||
                                                         !strchr(fit.example, ','))))
            g_strlcpy(fit.example, text, sizeof fit.example);
    }
    return fit;
}

double measure_distance(const Setup *setup, size_t decoder) {
    enum { INPUTS = 1500 };
    g_auto(Judge) judge = judge_new(setup);
    g_autoptr(GArray) inputs = random_inputs(setup->isa, INPUTS);
    input_append(inputs, (Input){setup->isa->known_bytes});
    g_auto(Samples) samples = samples_new(&judge, decoder, inputs);
    samples_aim(&samples, &(Origin){0});
    g_auto(Lesson) none = lesson_new();
    lesson_replay(&none, &samples, NULL);
    double distance = 0;
    for (size_t i = 0; i < samples.all->len; i++) {
        const Sample *sample = sample_at(&samples, i);
        Tokens tokens;
        tokens_split(NULL, sample->text, &tokens);
        distance += sample->distance / (double)MAX(tokens.count, 1) / samples.all->len;
    }
    return distance;
}
