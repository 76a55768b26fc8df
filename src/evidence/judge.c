#include "evidence/judge.h"

#include "base/random.h"
#include "text/plain.h"

#include <string.h>
#include <xxhash.h>

enum { RECENT_TEXTS = 1 << 15 };

/* Texts repeat, as most decoders do not show a needless prefix. */
struct RecentText {
    uint64_t key;
    char respelt[120];
};

Judge judge_new(const Setup *setup) {
    return (Judge){
        .setup = setup,
        .workers = {.roster = &setup->roster},
        .executor = setup->platform ? executor_new(setup->platform) : NULL,
        .supports = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .contexts = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .recent_texts = g_new0(RecentText, RECENT_TEXTS),
        .buffer = g_string_sized_new(TEXT_CAPACITY),
    };
}

void judge_clear(Judge *judge) {
    worker_set_clear(&judge->workers);
    g_clear_pointer(&judge->executor, executor_free);
    g_clear_pointer(&judge->supports, g_hash_table_unref);
    g_clear_pointer(&judge->contexts, g_hash_table_unref);
    g_clear_pointer(&judge->recent_texts, g_free);
    if (judge->buffer)
        g_string_free(g_steal_pointer(&judge->buffer), TRUE);
}

/* `decoder` is MAX_DECODERS for the comparison's rules. */
static const char *respell(Judge *judge, size_t decoder, const Answer *answer, uint64_t address) {
    const Setup *setup = judge->setup;
    /* With a small number as the seed, similar short texts would collide. */
    uint64_t seed = hash_pair(address, answer->length * (MAX_DECODERS + 1ULL) + decoder);
    uint64_t key = XXH3_64bits_withSeed(answer->text, strlen(answer->text), seed);
    RecentText *recent = &judge->recent_texts[key % RECENT_TEXTS];
    if (recent->key == key)
        return recent->respelt;
    if (decoder == MAX_DECODERS)
        g_string_assign(judge->buffer, answer->text);
    else
        text_make_plain(setup->isa, answer->text, judge->buffer);
    dialect_respell(decoder == MAX_DECODERS ? setup->comparison : setup->dialects[decoder],
                    judge->buffer, answer->length, address);
    if (judge->buffer->len < sizeof recent->respelt) {
        recent->key = key;
        memcpy(recent->respelt, judge->buffer->str, judge->buffer->len + 1);
    }
    return judge->buffer->str;
}

const char *judge_normalise(Judge *judge, size_t decoder, const Answer *answer, uint64_t address) {
    return respell(judge, decoder, answer, address);
}

const char *judge_comparable(Judge *judge, const char *normal) {
    return respell(judge, MAX_DECODERS, &(Answer){normal}, 0);
}

void judged_free(JudgedBatch *judged) {
    g_clear_pointer(&judged->details, detail_batch_free);
    g_string_chunk_free(judged->strings);
    answer_table_clear(&judged->answers);
    g_free(judged->redecoded);
    g_free(judged->rulings);
    g_free(judged->decoder_evidence);
    g_free(judged->evidence);
    g_free(judged);
}
