/* The threads of a run. Each has its own diagnoser, judge and workers, for as long as the thread
 * pool lasts. */
#pragma once

#include "cause/diagnoser.h"

typedef struct ThreadPool ThreadPool;

typedef void PoolTask(Diagnoser *diagnoser, size_t index, void *context);

/* Called on the waiting thread a few times a second, and last when all tasks have ended. The first
 * `whole` tasks have their results. */
typedef void PoolTick(size_t whole, void *context);

ThreadPool *thread_pool_new(const Setup *setup, size_t size);

/* Runs tasks 0 to count - 1, and waits. Returns how many from the start are sure to be whole: all,
 * unless a stop came due. */
size_t thread_pool_run(ThreadPool *pool, size_t count, PoolTask *task, PoolTick *tick,
                       void *context);

/* Only between calls of thread_pool_run(). */
uint64_t thread_pool_decodes(const ThreadPool *pool);

void thread_pool_free(ThreadPool *pool);
