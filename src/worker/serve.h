/* The worker's side of the protocol, shared by adapters and by the relay to external commands. */
#pragma once

#include "protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* The KEY=VALUE words, ended by NULL, that teasel_option() reads. */
void worker_take_settings(char **words);

/* Takes the settings, and maps the batch. */
WorkerBatch *worker_begin(char **arguments);

/* `abilities` are as from teasel_abilities(). */
void worker_greet(const char *version, unsigned abilities);

/* In place of the greeting, says why the decoder cannot work. */
void worker_refuse(const char *reason);

/* NULL for an input at address 0 with no context. */
static inline const WorkerPlacement *worker_placement(const WorkerBatch *batch, uint32_t index) {
    const WorkerPlacement *placement = &batch->placements[index];
    return batch->has_placements && (placement->address || placement->after.size) ? placement
                                                                                  : NULL;
}

/* Returns false when Teasel has no more work. */
bool worker_await(WorkerRequest *request);

/* Answers the batch's next input. Blanks are folded, and what is not printable is escaped. If the
 * batch wants details, those that were told stand in for the text. */
void worker_answer(WorkerBatch *batch, size_t length, const char *text, size_t text_size);

void worker_report(const WorkerReport *report);
