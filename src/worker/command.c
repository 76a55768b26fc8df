#include "command.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    KEPT_OF_COMPLAINTS = 16 << 10,
    PUMP_MILLISECONDS = 20,
    MOST_SWEEPS = 1000,
};

static void free_line(void *line) {
    g_string_free(line, TRUE);
}

static void reset_buffers(ShellCommand *command) {
    if (!command->lines)
        *command = (ShellCommand){.unsent = g_string_new(NULL),
                                  .lines = g_ptr_array_new_with_free_func(free_line),
                                  .partial = g_string_new(NULL),
                                  .complaints = g_string_new(NULL)};
    g_string_truncate(command->unsent, 0);
    g_ptr_array_set_size(command->lines, 0);
    g_string_truncate(command->partial, 0);
    command->partial_size = 0;
    g_string_truncate(command->complaints, 0);
}

void command_start(ShellCommand *command, const char *shell_text, size_t kept_of_a_line) {
    reset_buffers(command);
    command->kept_of_a_line = kept_of_a_line;
    /* Orphans become this process's children, even those that leave the command's group. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int *own_ends[] = {&command->input, &command->output, &command->errors};
    int files[G_N_ELEMENTS(own_ends)];
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            die("cannot make a pipe: %s. Try fewer --jobs.", g_strerror(errno));
        files[i] = ends[i != STDIN_FILENO];
        *own_ends[i] = ends[i == STDIN_FILENO];
        fcntl(*own_ends[i], F_SETFL, O_NONBLOCK);
    }
    command->pid = process_start((const char *[]){"/bin/sh", "-c", shell_text, NULL}, files,
                                 G_N_ELEMENTS(files));
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        close(files[i]);
}

static void close_once(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

void command_close_input(ShellCommand *command) {
    close_once(&command->input);
}

static void send_some(ShellCommand *command) {
    if (!command->unsent->len || command->input < 0)
        return;
    ssize_t size = write(command->input, command->unsent->str, command->unsent->len);
    if (size > 0)
        g_string_erase(command->unsent, 0, size);
    else if (errno == EPIPE)
        command_close_input(command);
}

static size_t read_some(int *fd, char *buffer, size_t capacity) {
    ssize_t size = *fd < 0 ? -1 : read(*fd, buffer, capacity);
    if (size == 0)
        close_once(fd);
    return (size_t)MAX(size, 0);
}

static void append_up_to(GString *text, size_t limit, const char *more, size_t size) {
    g_string_append_len(text, more, (gssize)MIN(size, limit - text->len));
}

/* Returns whether there was any output. */
static bool receive_some(ShellCommand *command) {
    char buffer[1 << 16];
    size_t size = read_some(&command->errors, buffer, sizeof buffer);
    append_up_to(command->complaints, KEPT_OF_COMPLAINTS, buffer, size);
    size = read_some(&command->output, buffer, sizeof buffer);
    for (size_t start = 0; start < size;) {
        const char *newline = memchr(buffer + start, '\n', size - start);
        size_t piece = newline ? (size_t)(newline - buffer) - start : size - start;
        append_up_to(command->partial, command->kept_of_a_line, buffer + start, piece);
        command->partial_size += piece;
        start += piece + 1;
        if (newline) {
            g_ptr_array_add(command->lines, command->partial);
            command->partial = g_string_new(NULL);
            command->partial_size = 0;
        }
    }
    return size > 0;
}

CommandState command_pump(ShellCommand *command, int watched) {
    send_some(command);
    struct pollfd files[] = {
        {.fd = watched, .events = POLLIN},
        {.fd = command->unsent->len ? command->input : -1, .events = POLLOUT},
        {.fd = command->output, .events = POLLIN},
        {.fd = command->errors, .events = POLLIN},
    };
    /* Its exit usually follows the end of its output at once. */
    poll(files, G_N_ELEMENTS(files), command->output < 0 ? 1 : PUMP_MILLISECONDS);
    if (files[0].revents)
        return COMMAND_UNWANTED;
    bool exited = process_has_ended(command->pid);
    return !receive_some(command) && exited ? COMMAND_ENDED : COMMAND_RUNS;
}

static void kill_children(void) {
    g_autoptr(GPtrArray) names = folder_names("/proc", "");
    for (size_t i = 0; i < names->len; i++) {
        pid_t pid = (pid_t)strtol(names->pdata[i], NULL, 10);
        /* Only one's own children can be waited for. */
        if (pid > 0 && waitpid(pid, NULL, WNOHANG) == 0)
            kill(pid, SIGKILL);
    }
}

int command_end(ShellCommand *command) {
    if (!command->pid)
        return 0;
    int status = process_end(command->pid);
    command->pid = 0;
    pid_t reaped = 0;
    for (int sweeps = 0; sweeps < MOST_SWEEPS && (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped)
            continue;
        kill_children();
        g_usleep(1000);
        sweeps++;
    }
    close_once(&command->input);
    close_once(&command->output);
    close_once(&command->errors);
    return status;
}
