/* A decoder's worker while it runs: starting it, asking it, watching it and ending it. */
#pragma once

#include "base/scratch.h"
#include "base/watch.h"
#include "decode/decoder.h"
#include "worker/protocol.h"

typedef struct {
    const Decoder *decoder;
    WorkerBatch *batch;
    int batch_fd;
    Scratch log; /* what it prints, such as a sanitizer's report */
    Watch watch; /* its pid is 0 while no worker runs */
    int socket;
    bool has_copy;      /* a copy of the decoder is ready for inputs */
    size_t start_bytes; /* the memory that it had then */
    int wait_status;    /* for REQUEST_CRASHED */
} WorkerProcess;

typedef enum {
    REQUEST_ANSWERED,
    REQUEST_CRASHED,
    REQUEST_HUNG,
    REQUEST_HALTED,  /* by a signal such as SIGSTOP */
    REQUEST_BLOATED, /* it passed its limit of memory */
    REQUEST_GIVEN_UP /* because a stop is due */
} RequestOutcome;

/* Starts no process yet. */
WorkerProcess worker_process_new(const Decoder *decoder);
void worker_process_clear(WorkerProcess *worker);

bool worker_process_start(WorkerProcess *worker, WorkerGreeting *greeting, GError **error);

/* Has the batch's inputs answered from `first` up to `end`. After any other outcome than
 * REQUEST_ANSWERED, the next request goes to a fresh copy of the decoder. */
RequestOutcome worker_process_ask(WorkerProcess *worker, uint32_t first, uint32_t end,
                                  double timeout_seconds);

/* Whether something else than the decoder may have caused the last outcome. */
bool worker_process_was_disturbed(const WorkerProcess *worker, RequestOutcome outcome);

size_t worker_process_memory_mib(const WorkerProcess *worker);
