/* The worker that relays to an external command. Settings: command, known-bytes, protocol, and
 * startup (the seconds that the command may take to start). The others reach the command as
 * TEASEL_* variables.
 *
 * Answers carry no number, so one too many or too few would shift the rest onto the wrong inputs.
 * Each group of inputs therefore ends with a marker, an input whose answer is known from the start,
 * and the group's answers count only once the marker's has come in its place. */
#include "command.h"
#include "external_details.h"
#include "external_reply.h"
#include "external_request.h"
#include "serve.h"

#include "base/input.h"
#include "base/process.h"
#include "base/stop.h"
#include "base/watch.h"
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
static int protocol;
static Input marker;
static GString *marker_answer;
static ExternalReply marker_reply;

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
        worker_refuse(g_strconcat("it ", report.message, NULL));
    _exit(2);
}

static char *quoted(const GString *text) {
    g_autofree char *start = g_strstrip(g_strndup(text->str, QUOTE_LIMIT));
    return g_strescape(start, "\"");
}

static void send_request(const Input *input) {
    if (protocol == 2)
        external_request_append(command.unsent, input);
    else
        g_string_append(command.unsent, bytes_hex(&input->bytes).text);
    g_string_append_c(command.unsent, '\n');
}

static void read_reply(size_t index, const Input *input, ExternalReply *reply) {
    const GString *line = command.lines->pdata[index];
    GError *error = NULL;
    if (!external_reply_parse(protocol, line->str, line->len, reply, &error))
        give_up("answers %s with '%s'. %s", input_text(input).text, quoted(line), error->message);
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
static char *start_with(Input input, double seconds) {
    Arrival arrival = COMMAND_DIED;
    int status = 0;
    int tries = 0;
    do {
        command_start(&command, teasel_option("command", ""),
                      protocol == 2 ? COMMAND_LINE_LIMIT : EXTERNAL_TEXT_LIMIT);
        send_request(&input);
        arrival = await_lines(1, seconds);
        status = arrival == LINES_CAME ? 0 : command_end(&command);
    } while (arrival == COMMAND_DIED && process_was_killed(status) && ++tries < PROCESS_MOST_TRIES);
    if (arrival == LINES_CAME) {
        read_reply(0, &input, &marker_reply);
        if (marker_answer)
            g_string_free(marker_answer, TRUE);
        marker = input;
        marker_answer = g_ptr_array_steal_index(command.lines, 0);
        return NULL;
    }
    g_autofree char *ending = process_describe(status);
    g_autofree char *complaints = quoted(command.complaints);
    if (arrival == COMMAND_IS_LATE)
        return g_strdup_printf("gave no answer to %s in %g s. It must flush whole lines before it "
                               "waits for input; if it starts slowly, set --decoder-option "
                               "NAME:startup=SECONDS. %s",
                               input_text(&input).text, seconds, complaints);
    return g_strdup_printf("ended with %s before it answered %s. Try its command in a shell. %s",
                           ending, input_text(&input).text, complaints);
}

static Input plain_input(const char *hex) {
    Input input = {0};
    bytes_parse(hex, &input.bytes, NULL);
    return input;
}

/* A command that fails on one input has a bug to be found. One that fails on all cannot start. */
static void start_first(void) {
    char *problem = start_with(plain_input(teasel_option("known-bytes", "")), startup_seconds());
    double seconds = MIN(retry_seconds, startup_seconds());
    if (problem && start_with(plain_input("00000000"), seconds) &&
        start_with(plain_input("ffffffff"), seconds))
        give_up("%s", g_strchomp(problem));
}

static Input input_of_batch(uint32_t index) {
    Input input = {bytes_from(batch->inputs[index].at, batch->inputs[index].size)};
    const WorkerPlacement *placement = worker_placement(batch, index);
    if (placement) {
        input.after = bytes_from(placement->after.at, placement->after.size);
        input.address = placement->address;
    }
    return input;
}

static bool answers_marker(const GString *line) {
    ExternalReply reply;
    return external_reply_parse(protocol, line->str, line->len, &reply, NULL) &&
           external_reply_equal(&reply, &marker_reply);
}

/* Returns false if the command died. */
static bool relay_group(uint32_t first, uint32_t count) {
    static Input inputs[GROUP_SIZE];
    static ExternalReply replies[GROUP_SIZE];
    expect_silence();
    g_string_truncate(command.complaints, 0);
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = input_of_batch(first + i);
        send_request(&inputs[i]);
    }
    send_request(&marker);
    bool is_whole = await_lines(count + 1, 0) == LINES_CAME;
    for (uint32_t i = 0; i < MIN(count, command.lines->len); i++)
        read_reply(i, &inputs[i], &replies[i]);
    if (!is_whole)
        return false;
    if (command.lines->len > count + 1 || command.partial_size)
        give_up("%s", too_often);
    if (!answers_marker(command.lines->pdata[count]))
        give_up("answers too often, or not by the bytes alone: for %s it printed '%s' and later "
                "'%s'. It must print one line for each input, and keep no state.",
                input_text(&marker).text, quoted(marker_answer),
                quoted(command.lines->pdata[count]));
    for (uint32_t i = 0; i < count; i++) {
        const GString *line = command.lines->pdata[i];
        if (batch->wants_details)
            external_details_tell(line->str, line->len);
        worker_answer(batch, replies[i].length, replies[i].text, replies[i].text_size);
    }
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
        survive_signal(survived[i]);
    batch = worker_begin(argv);
    export_settings(argv + 1);
    protocol = teasel_option_has("protocol", "2") ? 2 : 1;
    start_first();
    worker_greet("external",
                 protocol == 2 ? TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_GIVES_DETAILS
                               : 0);
    has_greeted = true;
    for (WorkerRequest request; worker_await(&request);) {
        WorkerReport report = serve(request.end);
        worker_report(&report);
    }
    dismiss();
    leave();
}
