/* The program around an adapter. It opens the decoder once and decodes in a forked copy of itself,
 * so that a crash costs one fork() and not the loading of a large library. */
#include "serve.h"

#include "details_line.h"
#include "teasel/decoder.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma weak teasel_abilities
#pragma weak teasel_decode_at

/* UBSan calls this. By default it would report and go on, and nobody would see the report. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__ubsan_default_options(void) {
    return "halt_on_error=1:print_stacktrace=1";
}

/* Libraries leave details uninitialised, and those should not depend on the input before. */
__attribute__((noinline)) static void fill_stack(void) {
    unsigned char below[16384];
    memset(below, 0xff, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

static size_t decode_placed(const uint8_t *bytes, size_t size, const WorkerPlacement *placement,
                            bool wants_details, TeaselReply reply) {
    uint8_t after[2 * WORKER_INPUT_LIMIT] = {0};
    memcpy(after, placement->after.at, WORKER_INPUT_LIMIT);
    TeaselRequest request = {TEASEL_REQUEST_VERSION, bytes,        size, placement->address, after,
                             placement->after.size,  wants_details};
    details_line_take();
    if (teasel_option_has("targets", "offsets"))
        request.address = 0;
    if (wants_details)
        fill_stack();
    teasel_decode_at(&request, &reply);
    return reply.length;
}

static size_t name_extension(const uint8_t *bytes, size_t size, TeaselReply reply) {
    static const uint8_t no_context[2 * WORKER_INPUT_LIMIT];
    char *text = reply.text;
    size_t capacity = reply.capacity;
    teasel_decode_at(&(TeaselRequest){TEASEL_REQUEST_VERSION, bytes, size, 0, no_context}, &reply);
    /* The name may lie in the text. */
    const char *name = reply.extension ? reply.extension : "";
    size_t name_size = strnlen(name, capacity - 1);
    memmove(text, name, name_size);
    text[name_size] = '\0';
    return reply.length;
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
            size_t size = batch->inputs[i].size;
            const WorkerPlacement *placement = worker_placement(batch, i);
            TeaselReply reply = {TEASEL_REQUEST_VERSION, 0, text, sizeof text};
            size_t length = 0;
            if (batch->wants_extensions)
                length = name_extension(padded, size, reply);
            else if (placement || batch->wants_details)
                length = decode_placed(padded, size, placement ? placement : &(WorkerPlacement){0},
                                       batch->wants_details, reply);
            else
                length = teasel_decode(padded, size, text, sizeof text);
            worker_answer(batch, length, text, length ? strnlen(text, sizeof text) : 0);
        }
        worker_report(&(WorkerReport){.outcome = WORKER_DONE});
    } while (worker_await(&request));
}

int main(int argc, char **argv) {
    (void)argc;
    WorkerBatch *batch = worker_begin(argv);
    const char *problem = teasel_open();
    unsigned abilities = !problem && teasel_abilities ? teasel_abilities() : 0;
    if ((abilities & ~(unsigned)TEASEL_MARKS_UNPREDICTABLE) && !teasel_decode_at)
        problem = "its adapter has teasel_abilities() but no teasel_decode_at()";
    if (problem)
        worker_refuse(problem);
    else
        worker_greet(teasel_version(), abilities);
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
