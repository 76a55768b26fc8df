#include "learn/lesson.h"

#include <string.h>

/* So many of the answers that an entry changes stand for all. */
enum { MOST_RETRIED = 400 };

static void taught_clear(void *data) {
    Taught *taught = data;
    g_free(taught->source);
    g_clear_pointer(&taught->entry, entry_free);
}

static GArray *taught_array_new(void) {
    GArray *array = g_array_new(FALSE, FALSE, sizeof(Taught));
    g_array_set_clear_func(array, taught_clear);
    return array;
}

Lesson lesson_new(void) {
    return (Lesson){.entries = taught_array_new(),
                    .waiting = taught_array_new(),
                    .refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .pruned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void lesson_clear(Lesson *lesson) {
    g_array_unref(lesson->entries);
    g_array_unref(lesson->waiting);
    g_hash_table_unref(lesson->refused);
    g_hash_table_unref(lesson->pruned);
}

char *lesson_digest(const char *text) {
    enum { DIGITS = 7 };
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[DIGITS] = '\0';
    return digest;
}

bool lesson_refuses(const Lesson *lesson, const char *source) {
    g_autofree char *digest = g_hash_table_size(lesson->refused) ? lesson_digest(source) : NULL;
    return digest && g_hash_table_contains(lesson->refused, digest);
}

static void append_and_apply(Lesson *lesson, Samples *samples, Taught taught) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < samples->all->len; i++) {
        Sample *sample = sample_at(samples, i);
        Site site = sample_site(sample);
        if (strstr(sample->text, entry_needle(taught.entry)) &&
            entry_apply(taught.entry, g_string_assign(text, sample->text), &site))
            sample_set_text(sample, text->str);
    }
    g_array_append_val(lesson->entries, taught);
}

void lesson_catch_up(Lesson *lesson, Samples *samples, bool takes_all) {
    while (lesson->waiting->len &&
           (takes_all || taught_at(lesson->waiting, 0)->turn <= lesson->turn + 1)) {
        Taught *first = taught_at(lesson->waiting, 0);
        lesson->turn = MAX(lesson->turn, first->turn);
        append_and_apply(lesson, samples, *first);
        *first = (Taught){0};
        g_array_remove_index(lesson->waiting, 0);
    }
}

void lesson_add(Lesson *lesson, Samples *samples, Taught taught) {
    taught.turn = ++lesson->turn;
    append_and_apply(lesson, samples, taught);
    lesson_catch_up(lesson, samples, false);
}

void lesson_begin_text(const Lesson *lesson, const Isa *isa, const char *own_text, const Site *site,
                       GString *text) {
    habits_apply(&lesson->habits, isa, own_text, text);
    if (lesson->rules)
        dialect_apply(lesson->rules, text, site, NULL);
}

/* The shortest, which is the easiest to read. */
static void note_change(Taught *taught, const Sample *sample) {
    if (!taught->count++ || strlen(sample->own_text) < strlen(taught->example))
        taught->example = sample->own_text;
}

void lesson_replay(Lesson *lesson, Samples *samples, GPtrArray *touched) {
    for (size_t e = 0; e < lesson->entries->len; e++) {
        Taught *taught = taught_at(lesson->entries, e);
        taught->count = entry_rejects(taught->entry) ? taught->count : 0;
        if (touched)
            g_ptr_array_add(touched, g_ptr_array_new());
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < samples->all->len; i++) {
        Sample *sample = sample_at(samples, i);
        Site site = sample_site(sample);
        lesson_begin_text(lesson, samples->isa, sample->own_text, &site, text);
        for (size_t e = 0; e < lesson->entries->len; e++) {
            Taught *taught = taught_at(lesson->entries, e);
            if (!entry_apply(taught->entry, text, &site) || entry_rejects(taught->entry))
                continue;
            note_change(taught, sample);
            if (touched && taught->count <= MOST_RETRIED)
                g_ptr_array_add(touched->pdata[e], sample);
        }
        sample_set_text(sample, text->str);
    }
}

/* A copy of the sample, with the text that it would have without one entry. */
static Sample *sample_without(const Lesson *lesson, const Samples *samples, const Sample *sample,
                              size_t left_out) {
    Site site = sample_site(sample);
    g_autoptr(GString) text = g_string_new(NULL);
    lesson_begin_text(lesson, samples->isa, sample->own_text, &site, text);
    for (size_t e = 0; e < lesson->entries->len; e++)
        if (e != left_out)
            entry_apply(taught_at(lesson->entries, e)->entry, text, &site);
    return sample_copy(sample, text->str);
}

static size_t count_agreeing(void *const *samples, size_t count) {
    size_t agreeing = 0;
    for (size_t i = 0; i < count; i++)
        agreeing += ((const Sample *)samples[i])->state == SAMPLE_AGREES;
    return agreeing;
}

static bool is_on_trial(const Taught *taught) {
    return !taught->is_users && !entry_rejects(taught->entry);
}

/* Returns whether it kept an entry only because another one went. */
static bool prune_once(Lesson *lesson, Samples *samples, bool *did_harm) {
    g_autoptr(GPtrArray) touched =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    lesson_replay(lesson, samples, touched);
    samples_refresh(samples, SIZE_MAX);
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(sample_free_copy);
    for (size_t e = 0; e < touched->len; e++) {
        const GPtrArray *own = touched->pdata[e];
        for (size_t i = 0; is_on_trial(taught_at(lesson->entries, e)) && i < own->len; i++)
            g_ptr_array_add(copies, sample_without(lesson, samples, own->pdata[i], e));
    }
    samples_judge(samples, copies);
    /* Two entries may each be needless beside the other, so a sample frees only one. */
    g_autoptr(GHashTable) freed = g_hash_table_new(NULL, NULL);
    size_t end = copies->len;
    bool has_put_off = false;
    for (guint e = touched->len; e-- > 0;) {
        const GPtrArray *own = touched->pdata[e];
        const Taught *taught = taught_at(lesson->entries, e);
        if (!is_on_trial(taught))
            continue;
        end -= own->len;
        size_t with = count_agreeing(own->pdata, own->len);
        bool is_needed = with > count_agreeing(copies->pdata + end, own->len);
        bool must_wait = false;
        for (size_t i = 0; with && i < own->len; i++)
            must_wait |= g_hash_table_contains(freed, own->pdata[i]);
        if ((is_needed || must_wait) && (taught->is_narrow ? 4 : 10) * with >= own->len) {
            has_put_off |= !is_needed;
            continue;
        }
        *did_harm |= with < own->len;
        g_hash_table_add(lesson->pruned, g_strdup(taught->source));
        for (size_t i = 0; i < own->len; i++)
            g_hash_table_add(freed, own->pdata[i]);
        g_array_remove_index(lesson->entries, e);
    }
    return has_put_off;
}

bool lesson_prune(Lesson *lesson, Samples *samples) {
    bool did_harm = false;
    for (bool goes_on = true; goes_on;)
        goes_on = prune_once(lesson, samples, &did_harm);
    lesson_replay(lesson, samples, NULL);
    return did_harm;
}
