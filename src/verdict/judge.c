#include "verdict/judge.h"

#include "base/random.h"
#include "text/plain.h"
#include "verdict/decide.h"
#include "verdict/gather.h"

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
        .panel = {.roster = &setup->roster},
        .acquaintances = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .recent_texts = g_new0(RecentText, RECENT_TEXTS),
        .buffer = g_string_sized_new(TEXT_CAPACITY),
    };
}

void judge_clear(Judge *judge) {
    panel_clear(&judge->panel);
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
    dialect_respell(judge->setup->dialects[decoder], judge->buffer, answer->length);
    if (judge->buffer->len < sizeof recent->normal) {
        recent->key = key;
        memcpy(recent->normal, judge->buffer->str, judge->buffer->len + 1);
    }
    return judge->buffer->str;
}

static Docket *docket_new(const GArray *inputs, size_t decoders) {
    Docket *docket = g_new(Docket, 1);
    *docket = (Docket){
        .count = inputs->len,
        .decoders = decoders,
        .evidence = g_new(Evidence, inputs->len),
        .testimonies = g_new0(Testimony, inputs->len * decoders),
        .rulings = g_new(Ruling, inputs->len * decoders),
        .strings = g_string_chunk_new(1 << 16),
        .readings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    for (size_t i = 0; i < inputs->len; i++)
        docket->evidence[i] =
            (Evidence){.input = *bytes_at(inputs, i), .of = &docket->testimonies[i * decoders]};
    return docket;
}

void docket_free(Docket *docket) {
    g_hash_table_unref(docket->readings);
    g_string_chunk_free(docket->strings);
    answer_table_clear(&docket->answers);
    g_free(docket->echoes);
    g_free(docket->rulings);
    g_free(docket->testimonies);
    g_free(docket->evidence);
    g_free(docket);
}

DecoderSet docket_correct_readers(const Docket *docket, size_t index) {
    DecoderSet correct = 0;
    FOR_EACH_DECODER (d, evidence_readers(&docket->evidence[index], docket->decoders)) {
        correct |= ruling_verdict(&docket_rulings(docket, index)[d]) == VERDICT_CORRECT
                       ? only_decoder(d)
                       : 0;
    }
    return correct;
}

static void decide_all(const Judge *judge, Docket *docket) {
    for (size_t i = 0; i < docket->count; i++)
        decide(&judge->setup->witnesses, &docket->evidence[i], docket_rulings(docket, i));
}

Docket *judge_inputs(Judge *judge, const GArray *inputs) {
    Docket *docket = docket_new(inputs, judge->setup->roster.count);
    panel_ask_all(&judge->panel, inputs, &docket->answers);
    gather_round_trips(judge, docket);
    gather_overruns(judge, docket);
    gather_echoes(judge, docket);
    gather_acquaintances(judge, docket);
    decide_all(judge, docket);
    if (judge->setup->cpu.command) {
        gather_from_cpu(judge, docket);
        decide_all(judge, docket);
    }
    return docket;
}
