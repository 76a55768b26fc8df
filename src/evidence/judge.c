#include "evidence/judge.h"

#include "base/random.h"
#include "evidence/gather.h"
#include "text/plain.h"
#include "verdict/decide.h"

#include <string.h>
#include <xxhash.h>

enum { RECENT_TEXTS = 1 << 15 };

struct RecentText {
    uint64_t key;
    char normal[120];
};

Judge judge_new(const Setup *setup) {
    return (Judge){
        .comparison = dialect_require(setup->isa, "for-comparison"),
        .setup = setup,
        .workers = {.roster = &setup->roster},
        .acquaintances = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .recent_texts = g_new0(RecentText, RECENT_TEXTS),
        .buffer = g_string_sized_new(TEXT_CAPACITY),
    };
}

void judge_clear(Judge *judge) {
    worker_set_clear(&judge->workers);
    g_clear_pointer(&judge->cpu, link_close);
    g_clear_pointer(&judge->acquaintances, g_hash_table_unref);
    g_clear_pointer(&judge->comparison, dialect_free);
    g_clear_pointer(&judge->recent_texts, g_free);
    if (judge->buffer)
        g_string_free(g_steal_pointer(&judge->buffer), TRUE);
}

/* Texts repeat, as most decoders do not show a needless prefix. */
const char *judge_normalise(Judge *judge, size_t decoder, const Answer *answer) {
    /* With a small number as the seed, similar short texts would collide. */
    uint64_t key = XXH3_64bits_withSeed(answer->text, strlen(answer->text),
                                        hash_pair(answer->length, decoder));
    RecentText *recent = &judge->recent_texts[key % RECENT_TEXTS];
    if (recent->key == key)
        return recent->normal;
    text_make_plain(judge->setup->isa, answer->text, judge->buffer);
    dialect_respell(judge->setup->dialects[decoder], judge->buffer, answer->length, 0);
    if (judge->buffer->len < sizeof recent->normal) {
        recent->key = key;
        memcpy(recent->normal, judge->buffer->str, judge->buffer->len + 1);
    }
    return judge->buffer->str;
}

static JudgedBatch *judged_new(const GArray *inputs, size_t decoders) {
    JudgedBatch *judged = g_new(JudgedBatch, 1);
    *judged = (JudgedBatch){
        .count = inputs->len,
        .decoders = decoders,
        .evidence = g_new(Evidence, inputs->len),
        .decoder_evidence = g_new0(DecoderEvidence, inputs->len * decoders),
        .rulings = g_new(Ruling, inputs->len * decoders),
        .strings = g_string_chunk_new(1 << 16),
        .readings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    for (size_t i = 0; i < inputs->len; i++)
        judged->evidence[i] = (Evidence){.input = input_at(inputs, i)->bytes,
                                         .of = &judged->decoder_evidence[i * decoders]};
    return judged;
}

void judged_free(JudgedBatch *judged) {
    g_hash_table_unref(judged->readings);
    g_string_chunk_free(judged->strings);
    answer_table_clear(&judged->answers);
    g_free(judged->echoes);
    g_free(judged->rulings);
    g_free(judged->decoder_evidence);
    g_free(judged->evidence);
    g_free(judged);
}

DecoderSet judged_correct_readers(const JudgedBatch *judged, size_t index) {
    DecoderSet correct = 0;
    FOR_EACH_DECODER (d, evidence_readers(&judged->evidence[index], judged->decoders)) {
        correct |= ruling_verdict(&judged_rulings(judged, index)[d]) == VERDICT_CORRECT
                       ? only_decoder(d)
                       : 0;
    }
    return correct;
}

static void decide_all(const Judge *judge, JudgedBatch *judged) {
    for (size_t i = 0; i < judged->count; i++)
        decide(&judge->setup->witnesses, &judged->evidence[i], judged_rulings(judged, i));
}

JudgedBatch *judge_inputs(Judge *judge, const GArray *inputs) {
    JudgedBatch *judged = judged_new(inputs, judge->setup->roster.count);
    worker_set_ask_all(&judge->workers, inputs, &judged->answers);
    gather_round_trips(judge, judged);
    gather_overruns(judge, judged);
    gather_echoes(judge, judged);
    gather_acquaintances(judge, judged);
    decide_all(judge, judged);
    if (judge->setup->cpu.command) {
        gather_from_cpu(judge, judged);
        decide_all(judge, judged);
    }
    return judged;
}
