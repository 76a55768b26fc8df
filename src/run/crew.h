/* The threads of a run. Each has its own clinic, judge and workers, for as long as the crew
 * lasts. */
#pragma once

#include "cause/outcome.h"

typedef struct Crew Crew;

typedef void CrewTask(Clinic *clinic, size_t index, void *context);

/* Called on the waiting thread a few times a second, and last when all tasks have ended. The first
 * `whole` tasks have their results. */
typedef void CrewTick(size_t whole, void *context);

Crew *crew_new(const Setup *setup, size_t size);

/* Runs tasks 0 to count - 1, and waits. Returns how many from the start are sure to be whole: all,
 * unless a stop came due. */
size_t crew_run(Crew *crew, size_t count, CrewTask *task, CrewTick *tick, void *context);

/* Only between calls of crew_run(). */
uint64_t crew_decodes(const Crew *crew);

void crew_free(Crew *crew);
