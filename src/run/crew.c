#include "run/crew.h"

#include "base/error.h"
#include "base/stop.h"

enum { TICK_MICROSECONDS = 250000 };

typedef struct {
    Crew *crew;
    GThread *thread;
    Judge judge;
} Hand;

struct Crew {
    Hand *hands;
    size_t size;
    GMutex lock;
    GCond work_is_there;
    GCond work_is_done;
    bool dismissed;
    CrewTask *task;
    void *context;
    size_t count;
    size_t started;
    size_t finished;
    bool *is_whole; /* for each task */
};

/* Called with the lock held. */
static void do_next_task(Crew *crew, Clinic *clinic) {
    size_t index = crew->started++;
    g_mutex_unlock(&crew->lock);
    if (!stop_is_due())
        crew->task(clinic, index, crew->context);
    bool is_whole = !stop_is_due();
    g_mutex_lock(&crew->lock);
    crew->is_whole[index] = is_whole;
    if (++crew->finished == crew->count)
        g_cond_signal(&crew->work_is_done);
}

static void *serve(void *data) {
    Hand *hand = data;
    Crew *crew = hand->crew;
    g_auto(Clinic) clinic = clinic_new(&hand->judge);
    g_mutex_lock(&crew->lock);
    while (!crew->dismissed) {
        if (crew->started < crew->count)
            do_next_task(crew, &clinic);
        else
            g_cond_wait(&crew->work_is_there, &crew->lock);
    }
    g_mutex_unlock(&crew->lock);
    judge_clear(&hand->judge);
    return NULL;
}

Crew *crew_new(const Setup *setup, size_t size) {
    Crew *crew = g_new0(Crew, 1);
    crew->hands = g_new(Hand, size);
    crew->size = size;
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->work_is_there);
    g_cond_init(&crew->work_is_done);
    for (size_t i = 0; i < size; i++) {
        g_autoptr(GError) error = NULL;
        crew->hands[i] = (Hand){.crew = crew, .judge = judge_new(setup)};
        crew->hands[i].thread = g_thread_try_new("teasel", serve, &crew->hands[i], &error);
        if (error)
            die("%s. Try fewer --jobs.", error->message);
    }
    return crew;
}

size_t crew_run(Crew *crew, size_t count, CrewTask *task, CrewTick *tick, void *context) {
    g_autofree bool *is_whole = g_new0(bool, count);
    g_mutex_lock(&crew->lock);
    crew->task = task;
    crew->context = context;
    crew->is_whole = is_whole;
    crew->count = count;
    crew->started = crew->finished = 0;
    g_cond_broadcast(&crew->work_is_there);
    g_mutex_unlock(&crew->lock);
    size_t whole = 0;
    for (bool is_over = false; !is_over;) {
        g_mutex_lock(&crew->lock);
        if (crew->finished < count)
            g_cond_wait_until(&crew->work_is_done, &crew->lock,
                              g_get_monotonic_time() + TICK_MICROSECONDS);
        is_over = crew->finished == count;
        while (whole < count && is_whole[whole])
            whole++;
        g_mutex_unlock(&crew->lock);
        if (tick)
            tick(whole, context);
    }
    return whole;
}

uint64_t crew_decodes(const Crew *crew) {
    uint64_t decodes = 0;
    for (size_t i = 0; i < crew->size; i++)
        decodes += crew->hands[i].judge.panel.decodes;
    return decodes;
}

void crew_free(Crew *crew) {
    g_mutex_lock(&crew->lock);
    crew->dismissed = true;
    g_cond_broadcast(&crew->work_is_there);
    g_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->size; i++)
        g_thread_join(crew->hands[i].thread);
    g_cond_clear(&crew->work_is_done);
    g_cond_clear(&crew->work_is_there);
    g_mutex_clear(&crew->lock);
    g_free(crew->hands);
    g_free(crew);
}
