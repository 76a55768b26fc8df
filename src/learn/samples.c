#include "learn/samples.h"

#include "evidence/pipeline.h"
#include "text/plain.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 16384 };

static const char *keep(const Samples *samples, const char *text) {
    return g_string_chunk_insert_const(samples->texts, text);
}

static const char *stem_from(const Samples *samples, const char *normal) {
    Span mnemonic = mnemonic_of(samples->isa, normal);
    g_autoptr(GString) stem = g_string_new_len(mnemonic.start, (gssize)mnemonic.size);
    dialect_respell(samples->judge->setup->stems, stem, 0, 0);
    return keep(samples, stem->str);
}

static uint64_t vocabulary_key(TokenId id, bool is_in_mnemonic) {
    return hash_pair(id, is_in_mnemonic && token_kind(id) != TOKEN_MARK);
}

bool samples_know(const Samples *samples, TokenId id, bool is_in_mnemonic) {
    return token_kind(id) == TOKEN_NUMBER ||
           hash_set_has(&samples->vocabulary, vocabulary_key(id, is_in_mnemonic));
}

/* A name with the token before it, blanks aside. */
static uint64_t pair_key(const Tokens *tokens, size_t index) {
    size_t before = index - 1 - (index > 1 && *tokens->at[index - 1].start == ' ');
    return hash_pair(~(uint64_t)tokens->ids[index], tokens->ids[before]);
}

static bool is_name(const Isa *isa, const Tokens *tokens, size_t index) {
    return tokens->operands[index] && token_kind(tokens->ids[index]) == TOKEN_WORD &&
           !isa_register_set(isa, tokens->at[index].start, tokens->at[index].size);
}

bool samples_know_there(const Samples *samples, const Tokens *tokens, size_t index) {
    if (!samples_know(samples, tokens->ids[index], !tokens->operands[index]))
        return false;
    if (!is_name(samples->isa, tokens, index) || index < 2)
        return true;
    char before = *tokens->at[index - 1].start;
    bool has_setting = before == '[' || before == '(' ||
                       (before == ' ' && is_name(samples->isa, tokens, index - 2));
    return !has_setting || hash_set_has(&samples->vocabulary, pair_key(tokens, index));
}

static void learn_words(Samples *samples, const char *text, Tokens *tokens) {
    tokens_split(samples->isa, text, tokens);
    for (size_t i = 0; i < tokens->count; i++) {
        hash_set_add(&samples->vocabulary, vocabulary_key(tokens->ids[i], !tokens->operands[i]));
        if (is_name(samples->isa, tokens, i))
            hash_set_add(&samples->vocabulary, pair_key(tokens, i));
    }
}

/* An assembler or a second reference must vouch for the reading. */
static void take_input(Samples *samples, const JudgedBatch *judged, size_t index,
                       const Answer *answer) {
    const Evidence *evidence = &judged->evidence[index];
    if (evidence->rejecters && evidence->rejecters == evidence->asked) {
        samples->invalid_inputs++;
        if (answer->length)
            g_ptr_array_add(samples->of_invalid, (void *)keep(samples, answer->text));
    }
    Sample sample = {evidence->input, answer->length, .is_stale = true};
    bool is_confirmed = false;
    FOR_EACH_DECODER (d, judged_correct_readers(judged, index)) {
        const DecoderEvidence *reader = &evidence->of[d];
        Tokens tokens;
        learn_words(samples, reader->normal, &tokens);
        if (reader->answer.length != answer->length || sample.reader_count == MOST_READERS)
            continue;
        is_confirmed |= reader->reassembled.size || sample.reader_count;
        sample.readers[sample.reader_count].decoder = d;
        sample.readers[sample.reader_count].text = keep(samples, reader->answer.text);
        sample.readers[sample.reader_count].normal = keep(samples, reader->normal);
        sample.readers[sample.reader_count++].reassembled = reader->reassembled;
    }
    if (!is_confirmed)
        return;
    sample.own_text = keep(samples, answer->text);
    g_autofree char *lower = g_ascii_strdown(answer->text, -1);
    Tokens tokens;
    tokens_split(NULL, lower, &tokens);
    for (size_t i = 0; i < tokens.count; i++)
        hash_set_add(&samples->own_words, hash_pair(tokens.ids[i], 0));
    sample.stem = stem_from(samples, sample.readers[0].normal);
    g_array_append_val(samples->all, sample);
}

static void forget_targets(Sample *sample) {
    while (sample->target_count)
        g_free(sample->targets[--sample->target_count].ids);
}

static void sample_clear(void *sample) {
    forget_targets(sample);
    g_free(((Sample *)sample)->text);
}

Samples samples_new(Judge *judge, size_t decoder, const GArray *inputs) {
    Samples samples = {judge,
                       judge->setup->isa,
                       decoder,
                       g_array_new(FALSE, FALSE, sizeof(Sample)),
                       g_ptr_array_new(),
                       .texts = g_string_chunk_new(1 << 16)};
    g_array_set_clear_func(samples.all, sample_clear);
    g_auto(Answers) answers = {0};
    for (guint first = 0; first < inputs->len; first += BATCH_SIZE) {
        g_autoptr(GArray) batch = g_array_append_vals(input_array_new(), input_at(inputs, first),
                                                      MIN(inputs->len - first, BATCH_SIZE));
        worker_set_ask(&judge->workers, decoder, batch, &answers);
        judge->workers.left_out = only_decoder(decoder);
        g_autoptr(JudgedBatch) judged = judge_inputs(judge, batch);
        judge->workers.left_out = 0;
        for (size_t i = 0; i < batch->len; i++)
            take_input(&samples, judged, i, &answers.at[i]);
    }
    return samples;
}

void samples_clear(Samples *samples) {
    g_array_unref(samples->all);
    g_ptr_array_unref(samples->of_invalid);
    hash_set_clear(&samples->vocabulary);
    hash_set_clear(&samples->own_words);
    g_string_chunk_free(samples->texts);
}

void samples_drop_rejected(Samples *samples) {
    for (guint i = samples->all->len; i-- > 0;)
        if (!*sample_at(samples, i)->text)
            g_array_remove_index_fast(samples->all, i);
}

/* As the rest of Teasel will see the text. It lasts until the next call. */
static const char *normalised(const Samples *samples, const Sample *sample, const char *text,
                              GString *buffer) {
    text_make_plain(samples->isa, text, buffer);
    dialect_respell(samples->judge->setup->dialects[samples->decoder], buffer, sample->length,
                    sample->input.address);
    return buffer->str;
}

static bool is_normal_of_reader(const Sample *sample, const char *normal) {
    for (size_t i = 0; i < sample->reader_count; i++)
        if (g_str_equal(normal, sample->readers[i].normal))
            return true;
    return false;
}

static void add_target(Samples *samples, Sample *sample, GString *text, bool must_be_stable) {
    text_make_tight(text);
    for (size_t i = 0; i < sample->target_count; i++)
        if (g_str_equal(sample->targets[i].text, text->str))
            return;
    if (must_be_stable && !is_normal_of_reader(sample, normalised(samples, sample, text->str,
                                                                  samples->judge->buffer)))
        return;
    Tokens tokens;
    learn_words(samples, text->str, &tokens);
    sample->targets[sample->target_count++] =
        (Target){keep(samples, text->str), g_memdup2(tokens.ids, tokens.count * sizeof(TokenId)),
                 tokens.count};
}

Span relative_target(const char *normal, int64_t *offset) {
    for (const char *dot = normal; (dot = strchr(dot, '.')); dot++) {
        char *end = NULL;
        if (dot == normal || !strchr(" ,", dot[-1]) || (dot[1] != '+' && dot[1] != '-'))
            continue;
        *offset = strtoll(dot + 1, &end, 10);
        return (Span){dot, (size_t)(end - dot)};
    }
    return (Span){normal, 0};
}

static void show_target_as_number(const Samples *samples, const Sample *sample,
                                  const Origin *origin, GString *text) {
    int64_t offset = 0;
    Span target = relative_target(text->str, &offset);
    if (!target.size)
        return;
    Site site = sample_site(sample);
    uint64_t address = site.address + (uint64_t)offset;
    uint64_t value = origin->is_set ? address - origin_address(origin, &site)
                                    : address & UINT64_MAX >> (64 - isa_address_bits(samples->isa));
    g_autofree char *rest = g_strdup(target.start + target.size);
    append_decimal(g_string_truncate(text, (size_t)(target.start - text->str)), (int64_t)value,
                   false);
    g_string_append(text, rest);
}

void samples_aim(Samples *samples, const Origin *origin) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < samples->all->len; i++) {
        Sample *sample = sample_at(samples, i);
        forget_targets(sample);
        for (size_t r = 0; r < sample->reader_count; r++) {
            g_string_assign(text, sample->readers[r].normal);
            add_target(samples, sample, text, true);
            show_target_as_number(samples, sample, origin, text);
            add_target(samples, sample, text, true);
            text_make_plain(samples->isa, sample->readers[r].text, text);
            add_target(samples, sample, text, true);
        }
        if (!sample->target_count)
            add_target(samples, sample, g_string_assign(text, sample->readers[0].normal), false);
        if (sample->text)
            sample->distance = sample_distance(sample, sample->text, NULL);
    }
}

unsigned sample_distance(const Sample *sample, const char *text, const Target **nearest) {
    Tokens tokens;
    tokens_split(NULL, text, &tokens);
    unsigned least = UINT_MAX;
    for (const Target *one = sample->targets; one < sample->targets + sample->target_count; one++) {
        unsigned distance = tokens_distance(&tokens, one->ids, one->count);
        if (distance < least && nearest)
            *nearest = one;
        least = MIN(least, distance);
    }
    return least;
}

void sample_set_text(Sample *sample, const char *text) {
    if (g_strcmp0(sample->text, text) == 0)
        return;
    g_free(sample->text);
    sample->text = g_strdup(text);
    sample->distance = sample_distance(sample, text, NULL);
    sample->is_stale = sample->distance > 0;
    sample->state = sample->distance ? sample->state : SAMPLE_AGREES;
    sample->is_spent = false;
}

Sample *sample_copy(const Sample *sample, const char *text) {
    Sample *copy = g_memdup2(sample, sizeof *sample);
    copy->text = g_strdup(text);
    return copy;
}

void sample_free_copy(void *copy) {
    g_free(((Sample *)copy)->text);
    g_free(copy);
}

static SampleState state_by(const Sample *sample, const Claim *claim) {
    bool agrees = claim->kind == CLAIM_SAME_BYTES;
    for (size_t i = 0; claim->kind == CLAIM_OTHER_BYTES && i < sample->reader_count; i++)
        agrees |= bytes_equal(claim->bytes, &sample->readers[i].reassembled);
    if (agrees)
        return SAMPLE_AGREES;
    return claim->kind == CLAIM_OTHER_BYTES ? SAMPLE_MEANS_OTHER : SAMPLE_FAILS;
}

void samples_judge(const Samples *samples, const GPtrArray *chosen) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autofree const char **normals = g_new(const char *, chosen->len);
    g_autofree Claim *claims = g_new0(Claim, chosen->len);
    for (size_t i = 0; i < chosen->len; i++) {
        Sample *sample = chosen->pdata[i];
        normals[i] = g_string_chunk_insert(
            texts, normalised(samples, sample, sample->text, samples->judge->buffer));
        sample->state = is_normal_of_reader(sample, normals[i]) ? SAMPLE_AGREES : SAMPLE_FAILS;
        sample->is_stale = false;
    }
    for (OracleKind kind = ORACLE_GNU_AS; kind <= ORACLE_LLVM_MC; kind++) {
        g_autoptr(GArray) questions = question_array_new();
        for (size_t i = 0; i < chosen->len; i++) {
            const Sample *sample = chosen->pdata[i];
            if (sample->state == SAMPLE_FAILS && *normals[i])
                question_append(questions, (Question){&sample->input, sample->length, normals[i],
                                                      NULL, &claims[i]});
        }
        oracle_ask(&samples->judge->setup->oracles[kind], questions, texts);
        for (size_t i = 0; i < chosen->len; i++) {
            Sample *sample = chosen->pdata[i];
            if (sample->state == SAMPLE_FAILS)
                sample->state = state_by(sample, &claims[i]);
        }
    }
}

size_t samples_refresh(const Samples *samples, size_t most) {
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    for (size_t i = 0; i < samples->all->len && stale->len < most; i++)
        if (sample_at(samples, i)->is_stale)
            g_ptr_array_add(stale, sample_at(samples, i));
    samples_judge(samples, stale);
    size_t agreeing = 0;
    for (size_t i = 0; i < samples->all->len; i++)
        agreeing += sample_at(samples, i)->state == SAMPLE_AGREES;
    return agreeing;
}
