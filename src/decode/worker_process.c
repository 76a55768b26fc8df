#include "decode/worker_process.h"

#include "base/error.h"
#include "base/process.h"
#include "base/stop.h"
#include "decode/last_words.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    START_SECONDS = 60,
    SANITIZER_SECONDS = 60,
    LEAVE_MILLISECONDS = 3000,
    DEFAULT_MEMORY_MIB = 1024,
};

static bool is_readable(int fd, int milliseconds) {
    struct pollfd readable = {.fd = fd, .events = POLLIN};
    int ready = 0;
    do
        ready = poll(&readable, 1, milliseconds);
    while (ready < 0 && errno == EINTR);
    return ready > 0;
}

static void die_if_broken(const WorkerProcess *worker, const WorkerReport *report) {
    if (report->outcome == WORKER_BROKEN)
        die("the decoder '%s' %.*s", worker->decoder->name, (int)sizeof report->message,
            report->message);
}

/* A worker that leaves by itself has ended and collected its children, so that their CPU time
 * counts. It may have a last complaint. */
static void end_worker(WorkerProcess *worker, bool heeds_complaint) {
    shutdown(worker->socket, SHUT_WR);
    kill(-worker->watch.pid, SIGCONT);
    WorkerReport report;
    while (is_readable(worker->socket, LEAVE_MILLISECONDS) &&
           recv(worker->socket, &report, sizeof report, 0) == sizeof report)
        if (heeds_complaint)
            die_if_broken(worker, &report);
    close(worker->socket);
    worker->wait_status = process_end(worker->watch.pid);
    worker->watch.pid = 0;
}

WorkerProcess worker_process_new(const Decoder *decoder) {
    WorkerProcess worker = {.decoder = decoder,
                            .batch = MAP_FAILED,
                            .batch_fd = memfd_create("teasel-batch", MFD_CLOEXEC),
                            .log = scratch_open()};
    fcntl(worker.log.fd, F_SETFL, O_APPEND);
    if (worker.batch_fd >= 0 && ftruncate(worker.batch_fd, sizeof *worker.batch) == 0)
        worker.batch = mmap(NULL, sizeof *worker.batch, PROT_READ | PROT_WRITE, MAP_SHARED,
                            worker.batch_fd, 0);
    if (worker.batch == MAP_FAILED)
        die("cannot share memory with a worker: %s. %s.", g_strerror(errno),
            errno == EFBIG ? "Raise `ulimit -f`" : "Try fewer --jobs");
    return worker;
}

void worker_process_clear(WorkerProcess *worker) {
    if (worker->watch.pid)
        end_worker(worker, true);
    munmap(worker->batch, sizeof *worker->batch);
    close(worker->batch_fd);
    scratch_close(&worker->log);
}

size_t worker_process_memory_mib(const WorkerProcess *worker) {
    return worker->decoder->memory_mib ? worker->decoder->memory_mib : DEFAULT_MEMORY_MIB;
}

bool worker_process_was_disturbed(const WorkerProcess *worker, RequestOutcome outcome) {
    return outcome == REQUEST_HALTED ||
           (outcome == REQUEST_CRASHED && process_was_killed(worker->wait_status));
}

/* Memory is watched, and not limited by setrlimit(), because a sanitizer reserves terabytes. */
static bool is_bloated(const WorkerProcess *worker) {
    return worker->has_copy && worker->watch.resident_bytes >
                                   worker->start_bytes + (worker_process_memory_mib(worker) << 20);
}

static RequestOutcome trouble_of(const WorkerProcess *worker, double timeout_seconds) {
    const Watch *watch = &worker->watch;
    if (stop_is_due())
        return REQUEST_GIVEN_UP;
    if (watch_sees_halt(watch))
        return REQUEST_HALTED;
    bool is_late = watch->seconds >= timeout_seconds && !watch->is_stopped;
    /* A sanitizer needs time and memory to name the functions in its report. */
    if ((!is_late && !is_bloated(worker)) ||
        (watch->seconds < SANITIZER_SECONDS && sanitizer_is_reporting(&worker->log)))
        return REQUEST_ANSWERED;
    return is_bloated(worker) ? REQUEST_BLOATED : REQUEST_HUNG;
}

/* Ends the worker unless a message comes. The timeout starts anew with each answer. */
static RequestOutcome await_message(WorkerProcess *worker, double timeout_seconds) {
    uint32_t progress = UINT32_MAX;
    for (bool has_message = false; !has_message;) {
        has_message = is_readable(worker->socket, WATCH_MILLISECONDS);
        watch_glance(&worker->watch);
        uint32_t new_progress = worker->batch->answered + worker->batch->pulse;
        if (has_message || new_progress != progress)
            worker->watch.seconds = 0;
        progress = new_progress;
        if (!has_message)
            log_drop_excess(&worker->log);
        RequestOutcome trouble = trouble_of(worker, timeout_seconds);
        if (trouble != REQUEST_ANSWERED) {
            kill(-worker->watch.pid, SIGTERM);
            end_worker(worker, false);
            return trouble;
        }
    }
    return REQUEST_ANSWERED;
}

static void spawn(WorkerProcess *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        die("cannot make a socket for a worker: %s. Try fewer --jobs.", g_strerror(errno));
    const int files[] = {
        PROCESS_NO_FILE, worker->log.fd,
        worker->log.fd, [WORKER_SOCKET_FD] = ends[1], [WORKER_BATCH_FD] = worker->batch_fd};
    worker->watch = watch_begin(process_start((const char *const *)worker->decoder->command->pdata,
                                              files, G_N_ELEMENTS(files)));
    close(ends[1]);
    worker->socket = ends[0];
}

static RequestOutcome await_greeting(WorkerProcess *worker, WorkerGreeting *greeting) {
    *greeting = (WorkerGreeting){0};
    RequestOutcome outcome = await_message(worker, START_SECONDS);
    if (outcome != REQUEST_ANSWERED)
        return outcome;
    recv(worker->socket, greeting, sizeof *greeting, 0);
    greeting->message[WORKER_MESSAGE_LIMIT - 1] = '\0';
    if (greeting->is_ready)
        return REQUEST_ANSWERED;
    end_worker(worker, false);
    return REQUEST_CRASHED;
}

static _Noreturn void die_disturbed(const WorkerProcess *worker) {
    process_die_disturbed(g_strdup_printf("the decoder '%s'", worker->decoder->name));
}

static char *describe_false_start(const WorkerProcess *worker, RequestOutcome outcome) {
    const char *program = worker->decoder->command->pdata[0];
    g_autofree char *ending = process_describe(worker->wait_status);
    g_autofree char *log = last_words(&worker->log);
    return outcome == REQUEST_HUNG
               ? g_strdup_printf("%s was not ready in %d s. %s", program, START_SECONDS, log)
               : g_strdup_printf("%s ended with %s. %s", program, ending, log);
}

bool worker_process_start(WorkerProcess *worker, WorkerGreeting *greeting, GError **error) {
    for (int tries = 0; tries < PROCESS_MOST_TRIES; tries++) {
        spawn(worker);
        RequestOutcome outcome = await_greeting(worker, greeting);
        if (outcome == REQUEST_ANSWERED)
            return true;
        bool has_reason = *greeting->message;
        if (!has_reason && worker_process_was_disturbed(worker, outcome))
            continue;
        g_autofree char *reason =
            has_reason ? g_strdup(greeting->message) : describe_false_start(worker, outcome);
        return fail(error, "the decoder '%s' cannot start: %s", worker->decoder->name, reason);
    }
    die_disturbed(worker);
}

static RequestOutcome request(WorkerProcess *worker, uint32_t end, double timeout_seconds) {
    log_empty(&worker->log);
    send(worker->socket, &(WorkerRequest){end}, sizeof(WorkerRequest), MSG_NOSIGNAL);
    RequestOutcome outcome = await_message(worker, timeout_seconds);
    if (outcome != REQUEST_ANSWERED)
        return outcome;
    WorkerReport report;
    if (recv(worker->socket, &report, sizeof report, 0) != sizeof report) {
        end_worker(worker, false);
        return REQUEST_CRASHED;
    }
    die_if_broken(worker, &report);
    worker->wait_status = report.wait_status;
    return report.outcome == WORKER_DONE ? REQUEST_ANSWERED : REQUEST_CRASHED;
}

/* A copy shows that it lives before it gets an input, so that no input is blamed for a death that
 * came first. Returns false if a stop is due. */
static bool start_copy(WorkerProcess *worker) {
    for (int tries = 0; !stop_is_due(); tries++) {
        if (tries == PROCESS_MOST_TRIES)
            die_disturbed(worker);
        g_autoptr(GError) error = NULL;
        if (!worker->watch.pid)
            worker_process_start(worker, &(WorkerGreeting){0}, &error);
        if (stop_is_due())
            break;
        die_on(error);
        if (request(worker, WORKER_START_COPY, START_SECONDS) == REQUEST_ANSWERED) {
            watch_look(&worker->watch);
            worker->start_bytes = worker->watch.resident_bytes;
            return true;
        }
    }
    return false;
}

RequestOutcome worker_process_ask(WorkerProcess *worker, uint32_t first, uint32_t end,
                                  double timeout_seconds) {
    worker->batch->answered = first;
    worker->batch->text_used = 0;
    if (stop_is_due() || (!worker->has_copy && !start_copy(worker)))
        return REQUEST_GIVEN_UP;
    worker->has_copy = true;
    RequestOutcome outcome = request(worker, end, timeout_seconds);
    worker->has_copy = outcome == REQUEST_ANSWERED;
    return outcome;
}
