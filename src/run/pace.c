/* A batch must be large to pay for starting the assemblers, and small to be stored soon. Early in a
 * run and near its time limit, soon matters more. */
#include "run/pace.h"

#include "base/process.h"

#include <math.h>

enum { SMALLEST_BATCH = 1024, FIRST_BATCH = 4096, LARGEST_BATCH = 32768 };

/* In seconds. */
static const double longest_batch = 8;
static const double longest_wait_to_judge = 15;
static const double shortest_wait_to_save = 0.2;
static const double longest_wait_to_save = 4;

Pace pace_begin(size_t jobs, double seconds) {
    double now = wall_seconds();
    return (Pace){.jobs = jobs,
                  .started = now,
                  .deadline = seconds > 0 ? now + seconds : INFINITY,
                  .last_cut = now,
                  .last_save = now};
}

static size_t batch_size(const Pace *pace, uint64_t judged, double seconds_left) {
    if (pace->rate == 0)
        return isinf(seconds_left) ? FIRST_BATCH : SMALLEST_BATCH;
    double in_time = pace->rate * MIN(longest_batch, seconds_left / 2);
    double size = MIN(in_time, 2.0 * (double)MAX(judged, FIRST_BATCH));
    return (size_t)CLAMP(size, SMALLEST_BATCH, LARGEST_BATCH);
}

Cut pace_cut(Pace *pace, size_t waiting, uint64_t judged, bool takes_all) {
    double now = wall_seconds();
    double seconds_left = pace->deadline - now;
    size_t size = batch_size(pace, judged, seconds_left);
    double patience =
        MIN(MIN(pace->last_cut - pace->started, seconds_left / 2), longest_wait_to_judge);
    Cut cut = {waiting, (waiting + size - 1) / size};
    if (takes_all) {
        /* No other work is left to keep the cores busy. */
        size_t even = (cut.batches + pace->jobs - 1) / pace->jobs * pace->jobs;
        cut.batches = MIN(even, (waiting + SMALLEST_BATCH - 1) / SMALLEST_BATCH);
    } else if (now - pace->last_cut < patience) {
        cut = (Cut){waiting / size * size, waiting / size};
    }
    if (cut.batches)
        pace->last_cut = now;
    return cut;
}

void pace_note_batch(Pace *pace, size_t inputs, double seconds) {
    if (pace->rate == 0)
        pace->last_save = -INFINITY; /* the first results are saved at once */
    /* A small batch measures only the start of the assemblers. */
    double rate = (double)MAX(inputs, SMALLEST_BATCH) / seconds;
    pace->rate = inputs >= SMALLEST_BATCH ? rate : MAX(rate, pace->rate);
}

bool pace_is_time_to_save(const Pace *pace) {
    double now = wall_seconds();
    double wait = (now - pace->started) / 8;
    return now - pace->last_save >= CLAMP(wait, shortest_wait_to_save, longest_wait_to_save);
}

void pace_note_save(Pace *pace) {
    pace->last_save = wall_seconds();
}
