/* The program around an adapter. It opens the decoder once and decodes in a forked copy of itself,
 * so that a crash costs one fork() and not the loading of a large library. */
#include "serve.h"

#include "teasel/decoder.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* UBSan calls this. By default it would report and go on, and nobody would see the report. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__ubsan_default_options(void) {
    return "halt_on_error=1:print_stacktrace=1";
}

static void decode_requests(WorkerBatch *batch, WorkerRequest request) {
    /* A process that the adapter forks must not be able to write to the batch. */
    madvise(batch, sizeof *batch, MADV_DONTFORK);
    do {
        for (uint32_t i = batch->answered; i < request.end; i++) {
            uint8_t padded[2 * WORKER_INPUT_LIMIT] = {0};
            memcpy(padded, batch->inputs[i].at, WORKER_INPUT_LIMIT);
            char text[4 * WORKER_TEXT_LIMIT];
            text[0] = '\0';
            size_t length = teasel_decode(padded, batch->inputs[i].size, text, sizeof text);
            worker_answer(batch, length, text, length ? strnlen(text, sizeof text) : 0);
        }
        worker_report(&(WorkerReport){.outcome = WORKER_DONE});
    } while (worker_await(&request));
}

int main(int argc, char **argv) {
    (void)argc;
    WorkerBatch *batch = worker_begin(argv);
    const char *problem = teasel_open();
    worker_greet(problem ? WORKER_FAILED : WORKER_READY, problem ? problem : teasel_version());
    /* Leaving by _exit() skips the library's destructors and a sanitizer's search for leaks. */
    for (WorkerRequest request; !problem && worker_await(&request);) {
        if (request.end != WORKER_START_COPY)
            continue;
        pid_t child = fork();
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            decode_requests(batch, request);
            _exit(0);
        }
        WorkerReport report = {.outcome = WORKER_DIED};
        if (child < 0 || waitpid(child, &report.wait_status, 0) < 0) {
            report.outcome = WORKER_BROKEN;
            problem = strerror(errno);
            snprintf(report.message, sizeof report.message, "cannot fork: %s", problem);
        }
        worker_report(&report);
    }
    _exit(problem ? 2 : 0);
}
