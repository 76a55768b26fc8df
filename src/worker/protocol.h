/* How Teasel and a worker talk. Both sides are built from this file, so it is not a stored format.
 *
 * The worker gets its settings as KEY=VALUE arguments, and sends a Greeting. Teasel then fills the
 * shared batch and sends a Request, and the worker sends a Report. A copy of the decoder that dies
 * between two Requests is reported at once, and that Report stands for the next Request. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    WORKER_SOCKET_FD = 3,
    WORKER_BATCH_FD = 4,
    WORKER_BATCH_SIZE = 8192,
    WORKER_DETAILS_BATCH_SIZE = 1024, /* so that their longer lines fit */
    WORKER_INPUT_LIMIT = 32,
    WORKER_TEXT_LIMIT = 256,
    WORKER_MESSAGE_LIMIT = 1024,
};

typedef struct {
    bool is_ready;
    bool names_extensions;
    bool takes_address;
    bool takes_context;
    bool marks_unpredictable;
    bool gives_details;
    char message[WORKER_MESSAGE_LIMIT]; /* its version, or why it cannot work */
} WorkerGreeting;

typedef struct {
    uint8_t size;
    uint8_t at[WORKER_INPUT_LIMIT];
} WorkerInput;

typedef struct {
    WorkerInput after;
    uint64_t address;
} WorkerPlacement;

typedef struct {
    uint32_t text_start;
    uint8_t is_unpredictable;
    uint16_t length; /* 0 for a rejection */
} WorkerReply;

typedef struct {
    _Atomic uint32_t answered; /* so it names the input that crashed or hangs */
    _Atomic uint32_t pulse;    /* counts progress that has not yet given an answer */
    uint32_t text_used;
    bool has_placements;   /* if not, every input is plain and `placements` is stale */
    bool wants_extensions; /* each text is then the name of the instruction's extension */
    bool wants_details;    /* each is then a line as in details_line.h */
    WorkerInput inputs[WORKER_BATCH_SIZE];
    WorkerPlacement placements[WORKER_BATCH_SIZE];
    WorkerReply replies[WORKER_BATCH_SIZE];
    char texts[WORKER_BATCH_SIZE * WORKER_TEXT_LIMIT]; /* printable ASCII, each ended by NUL */
} WorkerBatch;

/* Asks for the inputs from `answered` up to `end`. */
typedef struct {
    uint32_t end;
} WorkerRequest;

/* As `end`, asks only for a fresh copy of the decoder. While none runs, all else is ignored. */
enum { WORKER_START_COPY = 0 };

typedef enum { WORKER_DONE, WORKER_DIED, WORKER_BROKEN } WorkerOutcome;

/* After WORKER_DIED another copy of the decoder can be started. After WORKER_BROKEN none can. */
typedef struct {
    WorkerOutcome outcome;
    int wait_status;                    /* for WORKER_DIED */
    char message[WORKER_MESSAGE_LIMIT]; /* for WORKER_BROKEN */
} WorkerReport;
