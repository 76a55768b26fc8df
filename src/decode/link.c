#include "decode/link.h"

#include "base/error.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/stop.h"
#include "base/text_file.h"
#include "decode/last_words.h"
#include "worker/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    START_MILLISECONDS = 60000,
    LEAVE_MILLISECONDS = 3000,
    WATCH_MILLISECONDS = 50,
    SANITIZER_SECONDS = 60,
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

static void fail_as_reported(const Link *link, const WorkerReport *report, GError **error) {
    fail(error, "the decoder '%s' %.*s", link->decoder->name, (int)sizeof report->message,
         report->message);
}

/* A worker that leaves by itself has ended and collected its children, so that their CPU time
 * counts. It may have a last complaint. */
static int end_worker(Link *link, GError **error) {
    shutdown(link->socket, SHUT_WR);
    WorkerReport report;
    while (is_readable(link->socket, LEAVE_MILLISECONDS) &&
           recv(link->socket, &report, sizeof report, 0) == sizeof report)
        if (report.outcome == WORKER_BROKEN && error && !*error)
            fail_as_reported(link, &report, error);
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
    g_autofree char *ending = process_describe(end_worker(link, NULL));
    g_autofree char *log = last_words(&link->log);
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
    g_autoptr(GError) error = NULL;
    if (link->pid)
        end_worker(link, &error);
    die_on(error);
    munmap(link->batch, sizeof *link->batch);
    close(link->batch_fd);
    scratch_close(&link->log);
    g_free(link);
}

/* A library may only print a warning about a setting that it does not know, and then ignore it. */
static bool accepts_users_words(const Link *link, GError **error) {
    g_autofree char *log = last_words(&link->log);
    g_auto(GStrv) words = split_at(link->decoder->users_words, ", ");
    for (char **word = words; *word; word++) {
        g_autofree char *mention = g_strdup_printf("'%s'", *word);
        if (strstr(log, mention))
            return fail(error, "the decoder '%s' does not know %s. Check --decoder-option.",
                        link->decoder->name, mention);
    }
    return true;
}

char *link_probe(const Decoder *decoder, GError **error) {
    Link *link = link_open(decoder, 0);
    char *version = start_worker(link, error);
    if (version && !accepts_users_words(link, error))
        g_clear_pointer(&version, g_free);
    link_close(link);
    return version;
}

static Outcome read_report(Link *link) {
    WorkerReport report;
    if (recv(link->socket, &report, sizeof report, 0) != sizeof report) {
        link->wait_status = end_worker(link, NULL);
        return CRASHED;
    }
    g_autoptr(GError) error = NULL;
    if (report.outcome == WORKER_BROKEN)
        fail_as_reported(link, &report, &error);
    die_on(error);
    link->wait_status = report.wait_status;
    return report.outcome == WORKER_DONE ? ALL_ANSWERED : CRASHED;
}

static uint32_t progress_of(const Link *link) {
    return link->batch->answered + link->batch->pulse;
}

/* Counts the watches that passed, and not the clock, so that a suspended run sees no hang. */
static Outcome await_report(Link *link) {
    uint32_t progress = progress_of(link);
    int watch = (int)CLAMP(link->timeout_seconds * 1000, 1, WATCH_MILLISECONDS);
    for (double stalled = 0; !is_readable(link->socket, watch);) {
        uint32_t new_progress = progress_of(link);
        stalled = new_progress == progress ? stalled + watch / 1000.0 : 0;
        progress = new_progress;
        /* A sanitizer needs time to name the functions in its report. */
        bool hung = stalled >= link->timeout_seconds &&
                    (stalled >= SANITIZER_SECONDS || !sanitizer_is_reporting(&link->log));
        if (hung || stop_is_due()) {
            kill(-link->pid, SIGTERM);
            end_worker(link, NULL);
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
    g_autofree char *log = last_words(&link->log);
    g_autofree char *text =
        outcome == HUNG ? g_strdup_printf("it gave no answer in %g s", link->timeout_seconds)
                        : g_strdup_printf("it ended with %s%s%s", ending, *log ? ": " : "", log);
    return (Answer){.text = g_string_chunk_insert(chunk, text),
                    .kind = outcome == HUNG ? ANSWER_HUNG : ANSWER_CRASHED};
}

/* A failure counts only if the input causes it again by itself, in a fresh process: the machine
 * may have killed or starved the first. A command that buffers fails on a later input than its
 * first unanswered one, so inputs go singly until the culprit is found. */
static void decode_batch(Link *link, uint32_t count, Answer *answers, GStringChunk *chunk) {
    bool singly = false;
    bool is_fresh = false;
    for (uint32_t next = 0; next < count;) {
        uint32_t end = singly ? next + 1 : count;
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
        bool failed = outcome != ALL_ANSWERED;
        bool is_confirmed = failed && is_fresh;
        if (is_confirmed)
            answers[next++] = describe_failure(link, outcome, chunk);
        is_fresh = failed && !is_confirmed;
        singly = (singly || failed) && !is_confirmed;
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
