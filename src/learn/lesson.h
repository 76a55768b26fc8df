/* What has been learnt, and the user's own entries between it. */
#pragma once

#include "learn/proposals.h"
#include "text/entry.h"
#include "text/own_dialect.h"

typedef struct {
    unsigned turn;
    char *source;
    Entry *entry;
    bool is_users;
    SpellingChange change;
    bool is_narrow;      /* few instructions show it */
    size_t count;        /* of the answers that it changes */
    const char *example; /* one of those */
} Taught;

typedef struct {
    Habits habits;
    const Dialect *rules; /* the user's, or NULL */
    GArray *entries;      /* of Taught, in the order in which they apply */
    GArray *waiting;      /* the same, for the user's whose turn has not come */
    GHashTable *refused;  /* the digests of the sources that the user has taken out */
    GHashTable *pruned;   /* the sources that have proved useless */
    unsigned turn;
} Lesson;

Lesson lesson_new(void);
void lesson_clear(Lesson *lesson);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lesson, lesson_clear)

static inline Taught *taught_at(const GArray *entries, size_t index) {
    return &g_array_index(entries, Taught, index);
}

/* A few letters that stand for a line or an entry's source. */
char *lesson_digest(const char *text);

bool lesson_refuses(const Lesson *lesson, const char *source);

/* Applies the user's entries that come before the next turn, or all that are left. */
void lesson_catch_up(Lesson *lesson, Samples *samples, bool takes_all);

/* Takes the entry over, gives it the next turn, and applies it to all samples. */
void lesson_add(Lesson *lesson, Samples *samples, Taught taught);

/* The text after the habits and the user's rules. */
void lesson_begin_text(const Lesson *lesson, const Isa *isa, const char *own_text, const Site *site,
                       GString *text);

/* Makes every sample's text anew, and counts what each entry changes. `touched`, if given, gets for
 * each entry an array of the first Samples that it changed. */
void lesson_replay(Lesson *lesson, Samples *samples, GPtrArray *touched);

/* Drops the entries that make no answer agree, or too few of those that they change. Returns
 * whether one of those did harm, and so may have stood in the way of a better one. */
bool lesson_prune(Lesson *lesson, Samples *samples);
