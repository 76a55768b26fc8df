/* When a run judges and saves, and how much at once. None of it changes a result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t jobs;
    double started;
    double deadline;
    double last_cut;
    double last_save;
    double rate; /* inputs a second in the last batch; 0 before the first */
} Pace;

/* `seconds` is the run's time limit, or 0. */
Pace pace_begin(size_t jobs, double seconds);

typedef struct {
    size_t inputs;
    size_t batches;
} Cut;

/* How many of the waiting inputs to judge now, in how many equal batches. */
Cut pace_cut(Pace *pace, size_t waiting, uint64_t judged, bool takes_all);

void pace_note_batch(Pace *pace, size_t inputs, double seconds);

bool pace_is_time_to_save(const Pace *pace);
void pace_note_save(Pace *pace);
