#include "decode/link.h"

#include "base/error.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/stop.h"
#include "worker/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    START_MILLISECONDS = 60000,
    LEAVE_MILLISECONDS = 500,
    WATCH_MILLISECONDS = 50,
    LOG_LIMIT = 2000
};

G_STATIC_ASSERT(sizeof(WorkerInput) == sizeof(Bytes) && (int)WORKER_INPUT_LIMIT == (int)MAX_BYTES);

struct Link {
    const Decoder *decoder;
    double timeout_seconds;
    WorkerBatch *batch;
    int batch_fd;
    Scratch log; /* what the worker prints, such as a sanitizer's report */
    pid_t pid;   /* 0 while no worker runs */
    int socket;
    int wait_status; /* of the last crash */
};

typedef enum { ALL_ANSWERED, CRASHED, HUNG, GIVEN_UP } Outcome;

static bool is_readable(int fd, int milliseconds) {
    struct pollfd readable = {.fd = fd, .events = POLLIN};
    int ready = 0;
    do
        ready = poll(&readable, 1, milliseconds);
    while (ready < 0 && errno == EINTR);
    return ready > 0;
}

/* The start of what the worker printed, as printable ASCII on one line. */
static char *log_excerpt(const Link *link) {
    g_autoptr(GString) log = g_string_new(NULL);
    scratch_read(&link->log, LOG_LIMIT, log);
    GString *excerpt = g_string_new(NULL);
    for (size_t i = 0; i < log->len; i++) {
        bool printable = g_ascii_isgraph(log->str[i]);
        if (printable || (excerpt->len && excerpt->str[excerpt->len - 1] != ' '))
            g_string_append_c(excerpt, printable ? log->str[i] : ' ');
    }
    return g_strchomp(g_string_free(excerpt, FALSE));
}

/* A worker that leaves by itself has collected its children, so that their CPU time counts. */
static int end_worker(Link *link, int grace_milliseconds) {
    shutdown(link->socket, SHUT_WR);
    WorkerReport ignored;
    while (is_readable(link->socket, grace_milliseconds) &&
           recv(link->socket, &ignored, sizeof ignored, 0) > 0) {
    }
    close(link->socket);
    int status = process_end(link->pid);
    link->pid = 0;
    return status;
}

/* Returns the worker's version. */
static char *start_worker(Link *link, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        die("cannot make a socket for a worker: %s. Try fewer --jobs.", g_strerror(errno));
    const int files[] = {
        PROCESS_NO_FILE, link->log.fd,
        link->log.fd, [WORKER_SOCKET_FD] = ends[1], [WORKER_BATCH_FD] = link->batch_fd};
    link->pid = process_start((const char *const *)link->decoder->command->pdata, files,
                              G_N_ELEMENTS(files));
    close(ends[1]);
    link->socket = ends[0];
    char greeting[WORKER_MESSAGE_LIMIT + 1] = "";
    if (is_readable(link->socket, START_MILLISECONDS))
        recv(link->socket, greeting, WORKER_MESSAGE_LIMIT, 0);
    if (greeting[0] == WORKER_READY)
        return g_utf8_make_valid(greeting + 1, -1);
    g_autofree char *ending = process_describe(end_worker(link, LEAVE_MILLISECONDS));
    g_autofree char *log = log_excerpt(link);
    if (greeting[0] == WORKER_FAILED)
        fail(error, "the decoder '%s' cannot start: %s", link->decoder->name, greeting + 1);
    else
        fail(error, "the decoder '%s' cannot start: %s ended with %s. %s", link->decoder->name,
             (const char *)link->decoder->command->pdata[0], ending, log);
    return NULL;
}

Link *link_open(const Decoder *decoder, double timeout_seconds) {
    Link *link = g_new(Link, 1);
    *link = (Link){.decoder = decoder, .timeout_seconds = timeout_seconds, .log = scratch_open()};
    fcntl(link->log.fd, F_SETFL, O_APPEND);
    link->batch_fd = memfd_create("teasel-batch", MFD_CLOEXEC);
    link->batch = MAP_FAILED;
    if (link->batch_fd >= 0 && ftruncate(link->batch_fd, sizeof *link->batch) == 0)
        link->batch =
            mmap(NULL, sizeof *link->batch, PROT_READ | PROT_WRITE, MAP_SHARED, link->batch_fd, 0);
    if (link->batch == MAP_FAILED)
        die("cannot share memory with a worker: %s. Try fewer --jobs.", g_strerror(errno));
    return link;
}

void link_close(Link *link) {
    if (link->pid)
        end_worker(link, LEAVE_MILLISECONDS);
    munmap(link->batch, sizeof *link->batch);
    close(link->batch_fd);
    scratch_close(&link->log);
    g_free(link);
}

char *link_probe(const Decoder *decoder, GError **error) {
    Link *link = link_open(decoder, 0);
    char *version = start_worker(link, error);
    link_close(link);
    return version;
}

static Outcome read_report(Link *link) {
    WorkerReport report;
    if (recv(link->socket, &report, sizeof report, 0) != sizeof report) {
        link->wait_status = end_worker(link, 0);
        return CRASHED;
    }
    if (report.outcome == WORKER_BROKEN)
        die("the decoder '%s' %.*s", link->decoder->name, (int)sizeof report.message,
            report.message);
    link->wait_status = report.wait_status;
    return report.outcome == WORKER_DONE ? ALL_ANSWERED : CRASHED;
}

/* Counts the watches that passed, and not the clock, so that a suspended run sees no hang. */
static Outcome await_report(Link *link) {
    uint32_t answered = link->batch->answered;
    int watch = (int)CLAMP(link->timeout_seconds * 1000, 1, WATCH_MILLISECONDS);
    for (double stalled = 0; !is_readable(link->socket, watch);) {
        uint32_t now_answered = link->batch->answered;
        stalled = now_answered == answered ? stalled + watch / 1000.0 : 0;
        answered = now_answered;
        bool hung = stalled >= link->timeout_seconds;
        if (hung || stop_is_due()) {
            end_worker(link, 0);
            return hung ? HUNG : GIVEN_UP;
        }
    }
    return read_report(link);
}

/* Has the worker answer the batch's inputs from `first` up to `end`. */
static Outcome ask(Link *link, uint32_t first, uint32_t end) {
    if (stop_is_due())
        return GIVEN_UP;
    if (!link->pid) {
        g_autoptr(GError) error = NULL;
        g_free(start_worker(link, &error));
        die_on(error);
    }
    if (ftruncate(link->log.fd, 0) != 0)
        die("cannot empty a worker's log: %s", g_strerror(errno));
    link->batch->answered = first;
    link->batch->text_used = 0;
    send(link->socket, &(WorkerRequest){end}, sizeof(WorkerRequest), MSG_NOSIGNAL);
    return await_report(link);
}

/* Checks every offset, because a decoder that corrupts memory can reach the batch. */
static void take_replies(const Link *link, uint32_t first, uint32_t end, Answer *answers,
                         GStringChunk *chunk) {
    const WorkerBatch *batch = link->batch;
    size_t used = MIN(batch->text_used, sizeof batch->texts);
    const char *texts = g_string_chunk_insert_len(chunk, batch->texts, (gssize)used);
    for (uint32_t i = first; i < end; i++) {
        WorkerReply reply = batch->replies[i];
        if (reply.length)
            answers[i] =
                (Answer){texts + MIN(reply.text_start, used), reply.length, ANSWER_DECODED};
        else
            answers[i] = (Answer){.text = "", .kind = ANSWER_REJECTED};
    }
}

static Answer describe_failure(const Link *link, Outcome outcome, GStringChunk *chunk) {
    g_autofree char *ending = process_describe(link->wait_status);
    g_autofree char *log = log_excerpt(link);
    g_autofree char *text =
        outcome == HUNG ? g_strdup_printf("it gave no answer in %g s", link->timeout_seconds)
                        : g_strdup_printf("it ended with %s%s%s", ending, *log ? ": " : "", log);
    return (Answer){.text = g_string_chunk_insert(chunk, text),
                    .kind = outcome == HUNG ? ANSWER_HUNG : ANSWER_CRASHED};
}

/* A failure counts only if the input causes it again by itself, in a fresh process: the machine
 * may have killed or starved the first. */
static void decode_batch(Link *link, uint32_t count, Answer *answers, GStringChunk *chunk) {
    bool on_trial = false;
    for (uint32_t next = 0; next < count;) {
        uint32_t end = on_trial ? next + 1 : count;
        Outcome outcome = ask(link, next, end);
        if (outcome == GIVEN_UP) {
            while (next < count)
                answers[next++] = (Answer){.text = "", .kind = ANSWER_REJECTED};
            return;
        }
        uint32_t answered = link->batch->answered;
        answered = outcome == ALL_ANSWERED ? end : CLAMP(answered, next, end - 1);
        take_replies(link, next, answered, answers, chunk);
        next = answered;
        if (outcome != ALL_ANSWERED && on_trial)
            answers[next++] = describe_failure(link, outcome, chunk);
        on_trial = outcome != ALL_ANSWERED && !on_trial;
    }
}

void link_decode(Link *link, const Bytes *inputs, size_t count, Answers *answers) {
    answers_reset(answers, count);
    for (size_t done = 0; done < count; done += WORKER_BATCH_SIZE) {
        size_t size = MIN(count - done, (size_t)WORKER_BATCH_SIZE);
        memcpy(link->batch->inputs, inputs + done, size * sizeof *inputs);
        decode_batch(link, (uint32_t)size, answers->at + done, answers->texts);
    }
}
