#include "learn/search.h"

#include "learn/differences.h"
#include "learn/implicit.h"
#include "learn/trial.h"

#include <string.h>

enum {
    VOTERS_IN_A_ROUND = 1200,
    JUDGED_IN_A_ROUND = 2500,
    MATCHES_FOR_A_SCORE = 300,
    FEWEST_VOTES = 8, /* of what is no rarity */
    MOST_ENTRIES = 4000,
};

static int compare_votes(const void *a, const void *b) {
    const Proposal *left = *(const Proposal *const *)a;
    const Proposal *right = *(const Proposal *const *)b;
    if (left->votes != right->votes)
        return left->votes > right->votes ? -1 : 1;
    return strcmp(left->source, right->source);
}

static int compare_scores(const void *a, const void *b) {
    const Proposal *one = *(const Proposal *const *)a;
    const Proposal *other = *(const Proposal *const *)b;
    double left = one->score * one->bonus;
    double right = other->score * other->bonus;
    return left == right ? compare_votes(a, b) : (left < right) - (left > right);
}

/* What the user has refused is not learnt in other words either. */
static void give_up_samples(const Samples *samples, const char *source) {
    g_autoptr(Entry) entry = entry_parse(samples->isa, source, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < samples->all->len; i++) {
        Sample *sample = sample_at(samples, i);
        Site site = sample_site(sample);
        sample->is_given_up |= entry_apply(entry, g_string_assign(text, sample->text), &site);
    }
}

/* Scores the proposals on the first `count` samples, and then proves the best on all. One that has
 * lost most of its use to a better one waits for the next round. */
static bool take_best(Lesson *lesson, Samples *samples, const Round *round, const GPtrArray *band,
                      size_t count) {
    g_autoptr(GPtrArray) sound = g_ptr_array_new();
    for (size_t i = 0; i < band->len; i++) {
        Proposal *proposal = band->pdata[i];
        proposal->score = try_by_distance(round, proposal, count);
        if (proposal->score > 0)
            g_ptr_array_add(sound, proposal);
    }
    try_by_assembling(round, sound);
    g_ptr_array_sort(sound, compare_scores);
    double best = 0;
    double least_worth = 0;
    for (size_t i = 0; i < sound->len && lesson->entries->len < MOST_ENTRIES; i++) {
        Proposal *proposal = sound->pdata[i];
        /* One that mends nothing yet may do better once the others are in. */
        if (proposal->bonus <= 0 || (proposal->bonus <= 1 && best > 1) ||
            proposal->score * proposal->bonus < least_worth)
            continue;
        if (try_by_distance(round, proposal, samples->all->len) <=
            (best > 0 ? proposal->score / 2 : 0))
            continue;
        /* Each round takes only its best, until the entries get too rare to be rivals. */
        if (best <= 0 && proposal->votes >= FEWEST_VOTES)
            least_worth = proposal->score * proposal->bonus / 6;
        best = MAX(best, proposal->bonus);
        if (lesson_refuses(lesson, proposal->source))
            give_up_samples(samples, proposal->source);
        else
            lesson_add(lesson, samples,
                       (Taught){.source = g_strdup(proposal->source),
                                .entry = entry_parse(samples->isa, proposal->source, NULL),
                                .change = proposal->change,
                                .is_narrow = proposal->is_narrow});
    }
    return best > 0;
}

/* `scanned` is how many samples it took to find the voters. */
static bool take_widest(Lesson *lesson, Samples *samples, GHashTable *proposals, size_t scanned,
                        size_t fewest_votes) {
    g_auto(Round) round = round_new(samples);
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    GHashTableIter next;
    g_hash_table_iter_init(&next, proposals);
    for (void *proposal = NULL; g_hash_table_iter_next(&next, NULL, &proposal);)
        if (((Proposal *)proposal)->votes >= fewest_votes &&
            !g_hash_table_contains(lesson->pruned, ((Proposal *)proposal)->source))
            g_ptr_array_add(ranked, proposal);
    g_ptr_array_sort(ranked, compare_votes);
    for (size_t i = 0; i < ranked->len;) {
        size_t most = ((Proposal *)ranked->pdata[i])->votes;
        g_autoptr(GPtrArray) band = g_ptr_array_new();
        for (; i < ranked->len && 16 * ((Proposal *)ranked->pdata[i])->votes >= most; i++)
            g_ptr_array_add(band, ranked->pdata[i]);
        if (take_best(lesson, samples, &round, band,
                      MIN(samples->all->len, scanned * MATCHES_FOR_A_SCORE / most)))
            return true;
    }
    return false;
}

void search_number_forms(Lesson *lesson, Samples *samples) {
    size_t scanned = MIN(samples->all->len, JUDGED_IN_A_ROUND);
    for (bool goes_on = true; goes_on;) {
        samples_refresh(samples, JUDGED_IN_A_ROUND);
        g_autoptr(GHashTable) proposals = proposals_new();
        for (size_t i = 0; i < scanned; i++)
            if (sample_at(samples, i)->state != SAMPLE_AGREES)
                propose_number_forms(samples, sample_at(samples, i), proposals);
        goes_on = take_widest(lesson, samples, proposals, scanned, FEWEST_VOTES);
    }
}

void search_entries(Lesson *lesson, Samples *samples) {
    while (lesson->entries->len < MOST_ENTRIES) {
        samples_refresh(samples, JUDGED_IN_A_ROUND);
        g_autoptr(GHashTable) proposals = proposals_new();
        g_autoptr(GPtrArray) voters = g_ptr_array_new();
        size_t scanned = 0;
        for (; scanned < samples->all->len && voters->len < VOTERS_IN_A_ROUND; scanned++) {
            Sample *sample = sample_at(samples, scanned);
            if (sample->is_stale)
                break;
            if (sample->state == SAMPLE_AGREES || sample->is_spent || sample->is_given_up)
                continue;
            g_ptr_array_add(voters, sample);
            propose_for_differences(samples, sample, proposals);
            propose_implicit_operands(samples, sample, proposals);
        }
        if (!voters->len && scanned == samples->all->len)
            return;
        if (voters->len && take_widest(lesson, samples, proposals, scanned, 1))
            continue;
        for (size_t i = 0; i < voters->len; i++)
            ((Sample *)voters->pdata[i])->is_spent = true;
    }
}
