#include "serve.h"

#include "details_line.h"
#include "teasel/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

_Static_assert((size_t)WORKER_DETAILS_BATCH_SIZE *DETAILS_LINE_LIMIT <=
                   sizeof(((WorkerBatch *)0)->texts),
               "a batch of details fits");

static char **settings;
static bool is_unpredictable; /* the answer that is being made */

void worker_take_settings(char **words) {
    settings = words;
}

const char *teasel_option(const char *key, const char *fallback) {
    size_t key_size = strlen(key);
    const char *value = fallback;
    for (char **setting = settings; *setting; setting++)
        if (strncmp(*setting, key, key_size) == 0 && (*setting)[key_size] == '=')
            value = *setting + key_size + 1;
    return value;
}

int teasel_option_has(const char *key, const char *word) {
    for (const char *next = teasel_option(key, ""); *next; next += strspn(next, " ,")) {
        size_t size = strcspn(next, " ,");
        if (size == strlen(word) && memcmp(next, word, size) == 0)
            return 1;
        next += size;
    }
    return 0;
}

void teasel_mark_unpredictable(void) {
    is_unpredictable = true;
}

WorkerBatch *worker_begin(char **arguments) {
    worker_take_settings(arguments + 1);
    void *batch =
        mmap(NULL, sizeof(WorkerBatch), PROT_READ | PROT_WRITE, MAP_SHARED, WORKER_BATCH_FD, 0);
    if (batch == MAP_FAILED) {
        fprintf(stderr, "%s is a worker: teasel starts it\n", arguments[0]);
        exit(2);
    }
    close(WORKER_BATCH_FD);
    fcntl(WORKER_SOCKET_FD, F_SETFD, FD_CLOEXEC);
    return batch;
}

static void send_greeting(WorkerGreeting *greeting, const char *message) {
    snprintf(greeting->message, sizeof greeting->message, "%s", message);
    send(WORKER_SOCKET_FD, greeting, sizeof *greeting, MSG_NOSIGNAL);
}

void worker_greet(const char *version, unsigned abilities) {
    send_greeting(&(WorkerGreeting){.is_ready = true,
                                    .names_extensions = abilities & TEASEL_NAMES_EXTENSIONS,
                                    .takes_address = abilities & TEASEL_TAKES_ADDRESS,
                                    .takes_context = abilities & TEASEL_TAKES_CONTEXT,
                                    .marks_unpredictable = abilities & TEASEL_MARKS_UNPREDICTABLE,
                                    .gives_details = abilities & TEASEL_GIVES_DETAILS},
                  version);
}

void worker_refuse(const char *reason) {
    send_greeting(&(WorkerGreeting){.is_ready = false}, reason);
}

bool worker_await(WorkerRequest *request) {
    ssize_t size = 0;
    do
        size = recv(WORKER_SOCKET_FD, request, sizeof *request, 0);
    while (size < 0 && errno == EINTR);
    return size == sizeof *request;
}

/* Blanks come at random places, so they are folded without a branch. */
static size_t copy_tidily(char *tidy, const char *text, size_t text_size) {
    static const char digits[] = "0123456789abcdef";
    static const bool blanks[256] = {[' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true};
    enum { LONGEST_STEP = sizeof "\\x00" };
    size_t size = 0;
    bool after_blank = true;
    for (size_t i = 0; i < text_size && size + LONGEST_STEP <= WORKER_TEXT_LIMIT; i++) {
        unsigned char next = (unsigned char)text[i];
        bool is_blank = blanks[next];
        next ^= (unsigned char)((next ^ ' ') * is_blank);
        if (next >= ' ' && next <= '~') {
            tidy[size] = (char)next;
            size += !(is_blank & after_blank);
        } else {
            const char escape[] = {'\\', 'x', digits[next >> 4], digits[next & 15]};
            memcpy(tidy + size, escape, sizeof escape);
            size += sizeof escape;
        }
        after_blank = is_blank;
    }
    size -= size && after_blank;
    tidy[size] = '\0';
    return size;
}

void worker_answer(WorkerBatch *batch, size_t length, const char *text, size_t text_size) {
    uint32_t index = atomic_load_explicit(&batch->answered, memory_order_relaxed);
    WorkerReply reply = {.text_start = batch->text_used, .is_unpredictable = is_unpredictable};
    is_unpredictable = false;
    const char *details = batch->wants_details ? details_line_take() : NULL;
    if (length) {
        reply.length = length > UINT16_MAX ? UINT16_MAX : (uint16_t)length;
        char *place = batch->texts + reply.text_start;
        size_t size = details ? (size_t)(stpcpy(place, details) - place)
                              : copy_tidily(place, text, text_size);
        batch->text_used += (uint32_t)size + 1;
    }
    batch->replies[index] = reply;
    atomic_store_explicit(&batch->answered, index + 1, memory_order_release);
}

void worker_report(const WorkerReport *report) {
    send(WORKER_SOCKET_FD, report, sizeof *report, MSG_NOSIGNAL);
}
