/* The worker's side of the protocol, shared by adapters and by the relay to external commands. */
#pragma once

#include "protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* The KEY=VALUE words, ended by NULL, that teasel_option() reads. */
void worker_take_settings(char **words);

/* Takes the settings, and maps the batch. */
WorkerBatch *worker_begin(char **arguments);

/* `state` is WORKER_READY or WORKER_FAILED. */
void worker_greet(char state, const char *message);

/* Returns false when Teasel has no more work. */
bool worker_await(WorkerRequest *request);

/* Answers the batch's next input. Blanks are folded, and what is not printable is escaped. */
void worker_answer(WorkerBatch *batch, size_t length, const char *text, size_t text_size);

void worker_report(const WorkerReport *report);
