#include "run/thread_pool.h"

#include "base/error.h"
#include "base/stop.h"

enum { TICK_MICROSECONDS = 250000 };

typedef struct {
    ThreadPool *pool;
    GThread *thread;
    Judge judge;
} PoolThread;

struct ThreadPool {
    PoolThread *threads;
    size_t size;
    GMutex lock;
    GCond work_is_there;
    GCond work_is_done;
    bool dismissed;
    PoolTask *task;
    void *context;
    size_t count;
    size_t started;
    size_t finished;
    bool *is_whole; /* for each task */
};

/* Called with the lock held. */
static void do_next_task(ThreadPool *pool, Diagnoser *diagnoser) {
    size_t index = pool->started++;
    g_mutex_unlock(&pool->lock);
    if (!stop_is_due())
        pool->task(diagnoser, index, pool->context);
    bool is_whole = !stop_is_due();
    g_mutex_lock(&pool->lock);
    pool->is_whole[index] = is_whole;
    if (++pool->finished == pool->count)
        g_cond_signal(&pool->work_is_done);
}

static void *serve(void *data) {
    PoolThread *own = data;
    ThreadPool *pool = own->pool;
    g_auto(Diagnoser) diagnoser = diagnoser_new(&own->judge);
    g_mutex_lock(&pool->lock);
    while (!pool->dismissed) {
        if (pool->started < pool->count)
            do_next_task(pool, &diagnoser);
        else
            g_cond_wait(&pool->work_is_there, &pool->lock);
    }
    g_mutex_unlock(&pool->lock);
    judge_clear(&own->judge);
    return NULL;
}

ThreadPool *thread_pool_new(const Setup *setup, size_t size) {
    ThreadPool *pool = g_new0(ThreadPool, 1);
    pool->threads = g_new(PoolThread, size);
    pool->size = size;
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->work_is_there);
    g_cond_init(&pool->work_is_done);
    for (size_t i = 0; i < size; i++) {
        g_autoptr(GError) error = NULL;
        pool->threads[i] = (PoolThread){.pool = pool, .judge = judge_new(setup)};
        pool->threads[i].thread = g_thread_try_new("teasel", serve, &pool->threads[i], &error);
        if (error)
            die("%s. Try fewer --jobs.", error->message);
    }
    return pool;
}

size_t thread_pool_run(ThreadPool *pool, size_t count, PoolTask *task, PoolTick *tick,
                       void *context) {
    g_autofree bool *is_whole = g_new0(bool, count);
    g_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->is_whole = is_whole;
    pool->count = count;
    pool->started = pool->finished = 0;
    g_cond_broadcast(&pool->work_is_there);
    g_mutex_unlock(&pool->lock);
    size_t whole = 0;
    for (bool is_over = false; !is_over;) {
        g_mutex_lock(&pool->lock);
        if (pool->finished < count)
            g_cond_wait_until(&pool->work_is_done, &pool->lock,
                              g_get_monotonic_time() + TICK_MICROSECONDS);
        is_over = pool->finished == count;
        while (whole < count && is_whole[whole])
            whole++;
        g_mutex_unlock(&pool->lock);
        if (tick)
            tick(whole, context);
    }
    return whole;
}

uint64_t thread_pool_decodes(const ThreadPool *pool) {
    uint64_t decodes = 0;
    for (size_t i = 0; i < pool->size; i++)
        decodes += pool->threads[i].judge.workers.decodes;
    return decodes;
}

void thread_pool_free(ThreadPool *pool) {
    g_mutex_lock(&pool->lock);
    pool->dismissed = true;
    g_cond_broadcast(&pool->work_is_there);
    g_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->size; i++)
        g_thread_join(pool->threads[i].thread);
    g_cond_clear(&pool->work_is_done);
    g_cond_clear(&pool->work_is_there);
    g_mutex_clear(&pool->lock);
    g_free(pool->threads);
    g_free(pool);
}
