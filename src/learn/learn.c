#include "learn/learn.h"

#include "learn/habits.h"
#include "learn/marks.h"
#include "learn/search.h"

size_t learn_spelling(Lesson *lesson, Samples *samples, const Edits *edits) {
    enum { ENOUGH_FOR_A_SHARE = 3000, MOST_PASSES = 3 };
    Habits *habits = &lesson->habits;
    samples_aim(samples, &(Origin){0});
    g_auto(Lesson) none = lesson_new();
    lesson_replay(&none, samples, NULL);
    samples_refresh(samples, ENOUGH_FOR_A_SHARE);
    size_t all = samples->all->len;
    size_t tried = MIN(all, ENOUGH_FOR_A_SHARE);
    size_t agreeing = 0;
    for (size_t i = 0; i < tried; i++)
        agreeing += sample_at(samples, i)->state == SAMPLE_AGREES;
    if (!edits_set(edits, "comments"))
        habits->has_no_comments = learn_has_no_comments(samples);
    if (!edits_set(edits, "order"))
        habits->order = learn_order(samples, habits);
    lesson_replay(lesson, samples, NULL);
    lesson_catch_up(lesson, samples, false);
    learn_marks(lesson, samples);
    samples_drop_rejected(samples);
    search_number_forms(lesson, samples);
    if (!edits_set(edits, "targets-from"))
        habits->targets = learn_origin_of_targets(samples);
    if (habits->targets.is_set) {
        dialect_count_targets_from(samples->judge->setup->dialects[samples->decoder],
                                   &habits->targets);
        samples_aim(samples, &habits->targets);
        for (size_t i = 0; i < samples->all->len; i++)
            sample_at(samples, i)->is_stale = true;
    }
    search_entries(lesson, samples);
    lesson_catch_up(lesson, samples, true);
    for (size_t pass = 1; lesson_prune(lesson, samples) && pass < MOST_PASSES; pass++)
        search_entries(lesson, samples);
    return agreeing * all / MAX(tried, 1);
}
