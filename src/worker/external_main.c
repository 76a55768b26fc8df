/* The worker that relays to an external command. Settings: command, known-bytes, and startup (the
 * seconds that the command may take to start). The others reach the command as TEASEL_* variables.
 *
 * Answers carry no number, so one too many or too few would shift the rest onto the wrong inputs.
 * Each group of inputs therefore ends with a marker, an input whose answer is known from the start,
 * and the group's answers count only once the marker's has come in its place. */
#include "command.h"
#include "serve.h"

#include "base/bytes.h"
#include "base/process.h"
#include "base/watch.h"
#include "decode/external_reply.h"
#include "teasel/decoder.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { GROUP_SIZE = 1024, QUOTE_LIMIT = 300 };

static const double retry_seconds = 2;
static const double farewell_seconds = 0.5;
static const char too_often[] = "answers too often. It must print one line for each input, and "
                                "send all else to standard error.";

static WorkerBatch *batch;
static ShellCommand command;
static bool has_greeted;
static const char *marker;
static GString *marker_answer;

static _Noreturn void leave(void) {
    command_end(&command);
    _exit(0);
}

/* The message follows the decoder's name. */
static G_GNUC_PRINTF(1, 2) _Noreturn void give_up(const char *format, ...) {
    WorkerReport report = {.outcome = WORKER_BROKEN};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report.message, sizeof report.message, format, arguments);
    va_end(arguments);
    command_end(&command);
    if (has_greeted)
        worker_report(&report);
    else
        worker_greet(WORKER_FAILED, g_strconcat("it ", report.message, NULL));
    _exit(2);
}

static char *quoted(const GString *text) {
    g_autofree char *start = g_strstrip(g_strndup(text->str, QUOTE_LIMIT));
    return g_strescape(start, "\"");
}

static ExternalReply reply_at(size_t index, const char *hex) {
    const GString *line = command.lines->pdata[index];
    ExternalReply reply;
    if (!external_reply_parse(line->str, line->len, &reply))
        give_up("answers %s with '%s'. It must print LENGTH, a tab and the text, or 'invalid'.",
                hex, quoted(line));
    return reply;
}

typedef enum { LINES_CAME, COMMAND_DIED, COMMAND_IS_LATE } Arrival;

/* With 0 seconds, Teasel is the one that watches the time. */
static Arrival await_lines(size_t count, double seconds) {
    Watch watch = watch_begin(command.pid);
    for (size_t seen = 0; command.lines->len < count; seen = command.lines->len) {
        CommandState state = command_pump(&command, WORKER_SOCKET_FD);
        if (state == COMMAND_UNWANTED)
            leave();
        if (command.partial_size > COMMAND_LINE_LIMIT)
            give_up("writes a line longer than the limit of %d MiB. It must end each answer with a "
                    "newline.",
                    COMMAND_LINE_LIMIT >> 20);
        if (state == COMMAND_ENDED)
            return COMMAND_DIED;
        if (seconds > 0)
            watch_glance(&watch);
        if (watch.seconds > seconds && !watch.is_stopped)
            return COMMAND_IS_LATE;
        batch->pulse += command.lines->len > seen;
    }
    return LINES_CAME;
}

static void expect_silence(void) {
    if (command.lines->len || command.partial_size)
        give_up("%s", too_often);
}

static double startup_seconds(void) {
    return g_ascii_strtod(teasel_option("startup", "10"), NULL);
}

/* Starts the command and waits for its first answer, so that a slow start is no hang.
 * Returns NULL, or why there was none. */
static char *start_with(const char *hex, double seconds) {
    Arrival arrival = COMMAND_DIED;
    int status = 0;
    int tries = 0;
    do {
        command_start(&command, teasel_option("command", ""));
        g_string_append_printf(command.unsent, "%s\n", hex);
        arrival = await_lines(1, seconds);
        status = arrival == LINES_CAME ? 0 : command_end(&command);
    } while (arrival == COMMAND_DIED && process_was_killed(status) && ++tries < PROCESS_MOST_TRIES);
    if (arrival == LINES_CAME) {
        reply_at(0, hex);
        if (marker_answer)
            g_string_free(marker_answer, TRUE);
        marker = hex;
        marker_answer = g_ptr_array_steal_index(command.lines, 0);
        return NULL;
    }
    g_autofree char *ending = process_describe(status);
    g_autofree char *complaints = quoted(command.complaints);
    if (arrival == COMMAND_IS_LATE)
        return g_strdup_printf("gave no answer to %s in %g s. It must flush whole lines before it "
                               "waits for input; if it starts slowly, set --decoder-option "
                               "NAME:startup=SECONDS. %s",
                               hex, seconds, complaints);
    return g_strdup_printf("ended with %s before it answered %s. Try its command in a shell. %s",
                           ending, hex, complaints);
}

/* A command that fails on one input has a bug to be found. One that fails on all cannot start. */
static void start_first(void) {
    char *problem = start_with(teasel_option("known-bytes", ""), startup_seconds());
    double seconds = MIN(retry_seconds, startup_seconds());
    if (problem && start_with("00000000", seconds) && start_with("ffffffff", seconds))
        give_up("%s", g_strchomp(problem));
}

static Hex hex_of_input(uint32_t index) {
    Bytes input = bytes_from(batch->inputs[index].at, batch->inputs[index].size);
    return bytes_hex(&input);
}

/* Returns false if the command died. */
static bool relay_group(uint32_t first, uint32_t count) {
    expect_silence();
    g_string_truncate(command.complaints, 0);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_c(g_string_append(command.unsent, hex_of_input(first + i).text), '\n');
    g_string_append_c(g_string_append(command.unsent, marker), '\n');
    bool is_whole = await_lines(count + 1, 0) == LINES_CAME;
    ExternalReply replies[GROUP_SIZE];
    for (uint32_t i = 0; i < MIN(count, command.lines->len); i++)
        replies[i] = reply_at(i, hex_of_input(first + i).text);
    if (!is_whole)
        return false;
    if (command.lines->len > count + 1 || command.partial_size)
        give_up("%s", too_often);
    if (!g_string_equal(command.lines->pdata[count], marker_answer))
        give_up("answers too often, or not by the bytes alone: for %s it printed '%s' and later "
                "'%s'. It must print one line for each input, and keep no state.",
                marker, quoted(marker_answer), quoted(command.lines->pdata[count]));
    for (uint32_t i = 0; i < count; i++)
        worker_answer(batch, replies[i].length, replies[i].text, replies[i].text_size);
    g_ptr_array_set_size(command.lines, 0);
    return true;
}

static WorkerReport serve(uint32_t end) {
    char *problem = command.pid ? NULL : start_with(marker, startup_seconds());
    if (problem)
        give_up("cannot start again: it %s", g_strchomp(problem));
    while (batch->answered < end) {
        if (relay_group(batch->answered, MIN(end - batch->answered, (uint32_t)GROUP_SIZE)))
            continue;
        WorkerReport report = {.outcome = WORKER_DIED, .wait_status = command_end(&command)};
        fwrite(command.complaints->str, 1, command.complaints->len, stderr);
        return report;
    }
    return (WorkerReport){.outcome = WORKER_DONE};
}

/* Lets the command end by itself, which also shows whether it has answers to spare. */
static void dismiss(void) {
    if (!command.pid)
        return;
    command_close_input(&command);
    double deadline = wall_seconds() + farewell_seconds;
    do
        expect_silence();
    while (wall_seconds() < deadline && command_pump(&command, -1) == COMMAND_RUNS);
}

static void export_settings(char **settings) {
    for (; *settings; settings++) {
        g_auto(GStrv) sides = g_strsplit(*settings, "=", 2);
        g_autofree char *key = g_strdelimit(g_ascii_strup(sides[0], -1), "-", '_');
        g_autofree char *name = g_strconcat("TEASEL_", key, NULL);
        g_setenv(name, sides[1] ? sides[1] : "", TRUE);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    /* This process has to outlive Teasel by a moment, to end the command's. It learns of Teasel's
     * end from the socket. */
    prctl(PR_SET_PDEATHSIG, 0);
    close(PROCESS_LIFELINE_FD);
    const int survived[] = {SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < G_N_ELEMENTS(survived); i++)
        process_survive(survived[i]);
    batch = worker_begin(argv);
    export_settings(argv + 1);
    start_first();
    worker_greet(WORKER_READY, "external");
    has_greeted = true;
    for (WorkerRequest request; worker_await(&request);) {
        WorkerReport report = serve(request.end);
        worker_report(&report);
    }
    dismiss();
    leave();
}
