#include "learn/differences.h"

#include "learn/excerpt.h"

#include <string.h>

enum { MOST_CONTEXT = 2, MOST_STRETCHES = 12, MOST_JOINED = 3, LONGEST_PLAIN_GAP = 6 };

static bool starts_mnemonic(const Comparison *both, size_t step) {
    size_t index = both->steps.own[step];
    return index < both->own.count && !both->own.operands[index] &&
           (!index || *both->own.at[index - 1].start == ' ');
}

static void propose_anchored(const Comparison *both, Excerpt excerpt, GHashTable *proposals) {
    excerpt.is_at_start = starts_mnemonic(both, excerpt.first);
    for (unsigned anchored = 0; anchored <= (excerpt.end == both->steps.count); anchored++) {
        excerpt.is_at_end = anchored;
        for (SlotChoice choice = 0; choice < SLOT_CHOICES; choice++)
            propose_excerpt(both, &excerpt, choice, proposals);
    }
}

static void propose_in_contexts(const Comparison *both, Excerpt core, GHashTable *proposals) {
    const Alignment *steps = &both->steps;
    for (size_t left = 0; left <= MIN(core.first, MOST_CONTEXT); left++) {
        if (left && !steps->is_same[core.first - left])
            break;
        for (size_t right = 0; right <= MIN(steps->count - core.end, MOST_CONTEXT); right++) {
            if (right && !steps->is_same[core.end + right - 1])
                break;
            Excerpt wider = core;
            wider.first -= left;
            wider.end += right;
            propose_anchored(both, wider, proposals);
        }
    }
}

/* A foreign mark that starts a remark. */
static void propose_comment(const Comparison *both, Excerpt last, GHashTable *proposals) {
    size_t index = both->steps.own[last.first];
    if (last.end != both->steps.count || both->steps.other[last.first] != both->target.count)
        return;
    index += index + 1 < both->own.count && *both->own.at[index].start == ' ';
    char mark = *both->own.at[index].start;
    if (token_kind(both->own.ids[index]) != TOKEN_MARK || mark == '`' ||
        samples_know(both->samples, both->own.ids[index], false))
        return;
    g_autofree char *source =
        g_strdup_printf("`%s%cANY`$ => ``", index > both->steps.own[last.first] ? " " : "", mark);
    proposals_add(proposals, both->sample,
                  &(Proposal){source, CHANGE_OF_NOTATION, .parts = 1, .size = 1});
}

static bool has_foreign_word(const Comparison *both, unsigned operand) {
    for (size_t i = 0; i < both->own.count; i++)
        if (both->own.operands[i] == operand && token_kind(both->own.ids[i]) == TOKEN_WORD &&
            !samples_know_there(both->samples, &both->own, i))
            return true;
    return false;
}

/* A word that the references know is never replaced, so it may as well stand in the context. */
static void pass_over_known_words(Comparison *both) {
    Alignment *steps = &both->steps;
    for (size_t step = 0; step < steps->count; step++) {
        size_t own = steps->own[step];
        size_t target = steps->other[step];
        if (steps->is_same[step] || steps->own[step + 1] == own ||
            steps->other[step + 1] == target || (step && !steps->is_same[step - 1]) ||
            (step + 1 < steps->count && !steps->is_same[step + 1]) ||
            token_kind(both->own.ids[own]) != TOKEN_WORD || !both->own.operands[own] ||
            has_foreign_word(both, both->own.operands[own]))
            continue;
        both->target.ids[target] = both->own.ids[own];
        both->target.at[target] = both->own.at[own];
        steps->is_same[step] = true;
    }
}

static bool starts_operands(const Comparison *both, size_t step) {
    size_t index = both->steps.own[step];
    return index && index < both->own.count && both->own.operands[index] &&
           !both->own.operands[index - 1] && both->steps.own[step + 1] > index;
}

static size_t find_stretches(const Comparison *both, Excerpt *stretches) {
    size_t count = 0;
    for (size_t step = 0; step < both->steps.count; step++) {
        if (both->steps.is_same[step])
            continue;
        if (count && stretches[count - 1].end == step && !starts_operands(both, step))
            stretches[count - 1].end++;
        else if (count < MOST_STRETCHES)
            stretches[count++] = (Excerpt){step, step + 1, .parts = 1};
    }
    return count;
}

static void propose_joined(const Comparison *both, const Excerpt *stretches, size_t count,
                           GHashTable *proposals) {
    for (size_t next = 1; next < MIN(count, MOST_JOINED); next++) {
        Excerpt joined = {stretches->first, stretches[next].end, .parts = (unsigned)next + 1};
        if (stretches[next].first - stretches->end <= LONGEST_PLAIN_GAP)
            propose_in_contexts(both, joined, proposals);
        joined.gap_first = stretches->end;
        joined.gap_end = stretches[next].first;
        if (next == 1 && joined.gap_end - joined.gap_first > 1)
            propose_in_contexts(both, joined, proposals);
    }
}

static void propose_for_stretches(Comparison *both, GHashTable *proposals) {
    if (!both->own.count || !both->target.count)
        return;
    tokens_align(&both->own, &both->target, &both->steps);
    pass_over_known_words(both);
    Excerpt stretches[MOST_STRETCHES];
    size_t count = find_stretches(both, stretches);
    for (size_t i = 0; i < count; i++) {
        propose_in_contexts(both, stretches[i], proposals);
        for (size_t step = stretches[i].first;
             stretches[i].end - stretches[i].first > 1 && step < stretches[i].end; step++)
            propose_in_contexts(both, (Excerpt){step, step + 1, .parts = 1}, proposals);
        propose_joined(both, stretches + i, count - i, proposals);
    }
    if (count)
        propose_comment(both, stretches[count - 1], proposals);
}

static void drop_operands(Tokens *tokens) {
    while (tokens->count && tokens->operands[tokens->count - 1])
        tokens->count--;
}

void propose_for_differences(const Samples *samples, const Sample *sample, GHashTable *proposals) {
    const Target *nearest = NULL;
    sample_distance(sample, sample->text, &nearest);
    Comparison both = {samples, sample};
    tokens_split(samples->isa, sample->text, &both.own);
    tokens_split(samples->isa, nearest->text, &both.target);
    propose_for_stretches(&both, proposals);
    /* A mnemonic of several words may have been aligned with the operands. */
    drop_operands(&both.own);
    drop_operands(&both.target);
    if (both.own.count > 1)
        propose_for_stretches(&both, proposals);
}
