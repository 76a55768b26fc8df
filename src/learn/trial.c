#include "learn/trial.h"

#include "text/format.h"

#include <math.h>
#include <string.h>

enum { STEMS_OF_A_WIDE_ENTRY = 5, ASSEMBLED_OF_A_KIND = 10 };

/* What an entry does to the samples. */
typedef struct {
    size_t changed;
    size_t agreeing; /* before the change */
    size_t nearer;
    size_t farther; /* of those that agree */
    size_t helped;  /* those of the nearer ones that do not agree yet */
    size_t progress;
    size_t meaningful; /* those of the helped ones that an assembler takes for other bytes */
    size_t twins;      /* those that get a format which the decoder spells rightly elsewhere */
    const char *stems[STEMS_OF_A_WIDE_ENTRY];
    size_t stem_count;
} Effect;

Round round_new(const Samples *samples) {
    Round round = {samples,
                   g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                   g_ptr_array_new()};
    g_autoptr(GHashTable) stems = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < samples->all->len; i++) {
        Sample *sample = sample_at(samples, i);
        Tokens tokens;
        tokens_split(NULL, sample->text, &tokens);
        g_ptr_array_add(round.everyone, sample);
        g_hash_table_add(stems, (void *)sample->stem);
        for (size_t t = 0; t < tokens.count; t++) {
            void *key = GUINT_TO_POINTER(tokens.ids[t]);
            GPtrArray *havers = g_hash_table_lookup(round.by_token, key);
            if (!havers)
                g_hash_table_insert(round.by_token, key, havers = g_ptr_array_new());
            if (!havers->len || havers->pdata[havers->len - 1] != sample)
                g_ptr_array_add(havers, sample);
        }
        if (sample->state == SAMPLE_AGREES)
            hash_set_add(&round.right_formats, format_hash(samples->isa, sample->text));
    }
    /* A young decoder has only a few. */
    round.wide_stems = MIN(STEMS_OF_A_WIDE_ENTRY, (3 * g_hash_table_size(stems) + 3) / 4);
    return round;
}

void round_clear(Round *round) {
    g_hash_table_unref(round->by_token);
    g_ptr_array_unref(round->everyone);
    hash_set_clear(&round->right_formats);
}

/* As by joining two, which leaves fewer tokens to differ. */
static bool makes_foreign_word(const Samples *samples, const char *old, const char *text) {
    Tokens tokens;
    tokens_split(NULL, text, &tokens);
    for (size_t i = 0; i < tokens.count; i++)
        if (!samples_know(samples, tokens.ids[i], false) &&
            !samples_know(samples, tokens.ids[i], true) &&
            !memmem(old, strlen(old), tokens.at[i].start, tokens.at[i].size))
            return true;
    return false;
}

static void note_change(const Round *round, const Sample *sample, const char *text,
                        Effect *effect) {
    unsigned distance = sample_distance(sample, text, NULL);
    effect->changed++;
    effect->agreeing += sample->state == SAMPLE_AGREES;
    effect->farther +=
        sample->state == SAMPLE_AGREES && (distance > sample->distance || !sample->distance);
    if (distance >= sample->distance || makes_foreign_word(round->samples, sample->text, text))
        return;
    effect->nearer++;
    size_t known = 0;
    while (known < effect->stem_count && effect->stems[known] != sample->stem)
        known++;
    if (known == effect->stem_count && known < STEMS_OF_A_WIDE_ENTRY)
        effect->stems[effect->stem_count++] = sample->stem;
    if (sample->state == SAMPLE_AGREES || sample->is_given_up)
        return;
    effect->progress += sample->distance - distance;
    if (sample->is_stale)
        return;
    effect->helped++;
    effect->meaningful += sample->state == SAMPLE_MEANS_OTHER;
    if (effect->stem_count < round->wide_stems)
        effect->twins +=
            hash_set_has(&round->right_formats, format_hash(round->samples->isa, text));
}

static bool is_hopeless(const Effect *effect) {
    enum { FEWEST = 24 };
    return effect->changed >= FEWEST &&
           (5 * effect->nearer < effect->changed || 8 * effect->farther > effect->nearer);
}

static const GPtrArray *subjects_of(const Round *round, const Proposal *proposal) {
    const GPtrArray *havers =
        g_hash_table_lookup(round->by_token, GUINT_TO_POINTER(proposal->word));
    return havers ? havers : round->everyone;
}

/* On the samples before `end`. */
static Effect effect_of(const Round *round, const Proposal *proposal, const Entry *entry,
                        const Sample *end) {
    const GPtrArray *subjects = subjects_of(round, proposal);
    Effect effect = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < subjects->len && !is_hopeless(&effect); i++) {
        const Sample *sample = subjects->pdata[i];
        Site site = sample_site(sample);
        if (sample >= end)
            break;
        if (strstr(sample->text, entry_needle(entry)) &&
            entry_apply(entry, g_string_assign(text, sample->text), &site))
            note_change(round, sample, text->str, &effect);
    }
    return effect;
}

/* Whether the decoder mostly shows what the entry adds without any help. */
static bool is_shown_elsewhere(const Round *round, const Proposal *proposal, size_t changes) {
    for (size_t i = 0; i < MOST_NOTED_TOKENS && proposal->added[i]; i++) {
        const GPtrArray *havers =
            g_hash_table_lookup(round->by_token, GUINT_TO_POINTER(proposal->added[i]));
        if (!havers || havers->len <= changes)
            return false;
    }
    return true;
}

/* Such as the ptr of Intel syntax or the % of AT&T's, which earlier entries may have brought in
 * elsewhere. */
static bool adds_unused_token(const Samples *samples, const Proposal *proposal, TokenKind kind) {
    for (size_t i = 0; i < MOST_NOTED_TOKENS && proposal->added[i]; i++)
        if (token_kind(proposal->added[i]) == kind &&
            hash_set_has(&samples->own_words, hash_pair(proposal->added[i], 0)))
            return false;
    return *proposal->added;
}

/* An exception to what holds elsewhere is a bug, however regular it is. `scale` is by how much the
 * samples outnumber those that were tried. */
static bool is_spelling(const Round *round, const Proposal *proposal, const Effect *effect,
                        double scale) {
    bool is_wide = effect->stem_count >= round->wide_stems;
    bool is_of_foreign_word = proposal->change <= CHANGE_OF_MNEMONIC;
    size_t tenths = is_of_foreign_word && proposal->change != CHANGE_OF_NAME ? 5 : 9 - is_wide;
    if (!(is_wide ? effect->progress : effect->helped) || 50 * effect->farther > effect->nearer ||
        10 * effect->nearer < tenths * effect->changed)
        return false;
    bool is_usual = is_shown_elsewhere(round, proposal, (size_t)((double)effect->nearer * scale));
    switch (proposal->change) {
    case CHANGE_OF_NOTATION:
        return true;
    case CHANGE_OF_NAME:
        return is_wide || !is_usual;
    case CHANGE_OF_MARKS:
        return is_wide || !is_usual || adds_unused_token(round->samples, proposal, TOKEN_MARK);
    case CHANGE_OF_MNEMONIC:
    case CHANGE_OF_OPERANDS:
        return is_wide || 2 * MAX(effect->meaningful, effect->twins) < effect->helped;
    case CHANGE_BY_DROPPING:
        return is_wide;
    case CHANGE_BY_ADDING:
        return !is_usual || adds_unused_token(round->samples, proposal, TOKEN_WORD);
    default:
        return !is_usual;
    }
}

/* Of two that do as much, the shorter is the more general. */
static double score_of(const Proposal *proposal, const Effect *effect) {
    double worth = (double)effect->progress - 10.0 * (double)effect->farther -
                   (double)(effect->changed - effect->nearer) / 2;
    return MAX(worth, 0.1) / proposal->parts * pow(0.98, proposal->size);
}

double try_by_distance(const Round *round, Proposal *proposal, size_t count) {
    const Samples *samples = round->samples;
    g_autoptr(Entry) entry = entry_parse(samples->isa, proposal->source, NULL);
    if (!entry)
        return 0;
    double scale = (double)samples->all->len / (double)count;
    Effect effect = effect_of(round, proposal, entry, sample_at(samples, count));
    proposal->agreeing_share = (double)effect.agreeing / (double)MAX(effect.changed, 1);
    proposal->is_narrow = effect.stem_count < round->wide_stems;
    return is_spelling(round, proposal, &effect, scale) ? score_of(proposal, &effect) * scale : 0;
}

/* Appends changed copies of a few samples that agree, and of a few that do not. */
static void add_results(const Round *round, const Proposal *proposal, GPtrArray *copies) {
    g_autoptr(Entry) entry = entry_parse(round->samples->isa, proposal->source, NULL);
    const GPtrArray *subjects = subjects_of(round, proposal);
    g_autoptr(GString) text = g_string_new(NULL);
    size_t counts[2] = {0};
    for (size_t i = 0; i < subjects->len; i++) {
        const Sample *sample = subjects->pdata[i];
        Site site = sample_site(sample);
        size_t *count = &counts[sample->state == SAMPLE_AGREES];
        if (*count < ASSEMBLED_OF_A_KIND && !sample->is_stale &&
            strstr(sample->text, entry_needle(entry)) &&
            entry_apply(entry, g_string_assign(text, sample->text), &site)) {
            g_ptr_array_add(copies, sample_copy(sample, text->str));
            ++*count;
        }
    }
}

/* A wide entry may be one of several that a text needs. A narrow one comes after those, and must
 * make texts right. */
static double worth_of_results(const Proposal *proposal, void *const *copies, const bool *agreed,
                               size_t count) {
    size_t wrong = 0;
    size_t mended = 0;
    size_t broken = 0;
    for (size_t i = 0; i < count; i++) {
        bool agrees = ((const Sample *)copies[i])->state == SAMPLE_AGREES;
        wrong += !agreed[i];
        mended += !agreed[i] && agrees;
        broken += agreed[i] && !agrees;
    }
    size_t quarters = proposal->change <= CHANGE_OF_MNEMONIC && !proposal->added[1] ? 1 : 3;
    /* A few texts agree by chance, as when two mistakes cancel out. */
    double harm = proposal->agreeing_share * (double)broken / (double)MAX(count - wrong, 1);
    if (harm > 0.03 || (proposal->is_narrow && !proposal->is_harmless &&
                        (!mended || 4 * mended < quarters * wrong)))
        return 0;
    return (1 + 3 * (double)mended / (double)MAX(wrong, 1)) / (1 + 30 * harm);
}

void try_by_assembling(const Round *round, const GPtrArray *proposals) {
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(sample_free_copy);
    g_autofree size_t *starts = g_new0(size_t, proposals->len + 1);
    for (size_t i = 0; i < proposals->len; i++) {
        add_results(round, proposals->pdata[i], copies);
        starts[i + 1] = copies->len;
    }
    g_autofree bool *agreed = g_new0(bool, copies->len + 1);
    for (size_t i = 0; i < copies->len; i++)
        agreed[i] = ((const Sample *)copies->pdata[i])->state == SAMPLE_AGREES;
    samples_judge(round->samples, copies);
    for (size_t i = 0; i < proposals->len; i++) {
        Proposal *proposal = proposals->pdata[i];
        proposal->bonus = starts[i] == starts[i + 1]
                              ? 0
                              : worth_of_results(proposal, copies->pdata + starts[i],
                                                 agreed + starts[i], starts[i + 1] - starts[i]);
    }
}
