#include "base/process.h"

#include "base/error.h"
#include "base/stop.h"
#include "base/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 64 << 20, CANNOT_EXECUTE = 127, SHELLS_SIGNAL_BASE = 128 };

void process_prepare_self(void) {
    /* Otherwise the next file to be opened would get the output. Writing still fails. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    survive_signal(SIGXFSZ);
    signal(SIGCHLD, SIG_DFL);
}

/* The name of a pipe whose only writer is this process, and which so closes at its death. */
static const char *lifeline_path(void) {
    static char path[32];
    static size_t is_made;
    if (g_once_init_enter(&is_made)) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) == 0)
            snprintf(path, sizeof path, "/proc/self/fd/%d", ends[0]);
        g_once_init_leave(&is_made, 1);
    }
    return path;
}

/* Has the kernel kill this group when the pipe closes. PR_SET_PDEATHSIG spares grandchildren. */
static int open_lifeline(const char *path) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    fcntl(fd, F_SETOWN, -getpid());
    fcntl(fd, F_SETSIG, SIGKILL);
    fcntl(fd, F_SETFL, O_ASYNC);
    return fcntl(fd, F_DUPFD_CLOEXEC, PROCESS_LIFELINE_FD + 1);
}

/* Runs between vfork() and exec, so it makes system calls and nothing else. Returns on failure. */
static void become_child(const char *const *argv, char **environment, const int *files,
                         int file_count, const char *lifeline) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int copies[PROCESS_MAX_FILES];
    for (int i = 0; i < file_count; i++) {
        int fd = files[i] == PROCESS_NO_FILE ? open("/dev/null", O_RDWR | O_CLOEXEC) : files[i];
        copies[i] = fd < 0 ? fd : fcntl(fd, F_DUPFD_CLOEXEC, PROCESS_LIFELINE_FD + 1);
        if (copies[i] < 0 && errno == EMFILE)
            return;
    }
    dup2(open_lifeline(lifeline), PROCESS_LIFELINE_FD);
    for (int i = 0; i < file_count; i++)
        dup2(copies[i], i);
    execve(argv[0], (char *const *)argv, environment);
}

static bool is_shortage(int cause) {
    return cause == EMFILE || cause == ENFILE || cause == ENOMEM || cause == EAGAIN;
}

pid_t process_start(const char *const *argv, const int *files, int file_count) {
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    /* LLVM's tools take far longer to name the functions of a crash than to do their work. */
    environment = g_environ_setenv(environment, "LLVM_DISABLE_SYMBOLIZATION", "1", TRUE);
    const char *lifeline = lifeline_path();
    /* fork() would copy a large run's page tables for every assembler, and posix_spawn() cannot
     * ask for the parent-death signal. */
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    volatile int cause = 0; /* the child shares it */
    pid_t pid = vfork();
    if (pid == 0) {
        become_child(argv, environment, files, file_count, lifeline);
        cause = errno;
        _exit(CANNOT_EXECUTE);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (pid < 0 || is_shortage(cause))
        die("cannot start %s: %s. Try fewer --jobs.", argv[0], g_strerror(pid < 0 ? errno : cause));
    return pid;
}

static int wait_for(pid_t pid) {
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

int process_end(pid_t pid) {
    kill(-pid, SIGKILL);
    return wait_for(pid);
}

bool process_was_killed(int status) {
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELLS_SIGNAL_BASE;
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
}

void process_die_disturbed(const char *what) {
    die("%s was killed or stopped %d times in a row. If the machine is out of memory, try fewer "
        "--jobs.",
        what, PROCESS_MOST_TRIES);
}

static bool has_time_left(Watch *watch, double timeout_seconds) {
    watch_glance(watch);
    return watch->seconds < timeout_seconds && !watch_sees_halt(watch) && !stop_is_due();
}

/* Returns false if the time was up before the end of the output. */
static bool read_to_end(int fd, Watch *watch, double timeout_seconds, GString *output) {
    while (has_time_left(watch, timeout_seconds)) {
        if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, WATCH_MILLISECONDS) <= 0)
            continue;
        char buffer[1 << 16];
        ssize_t size = read(fd, buffer, sizeof buffer);
        if (size == 0 || (size < 0 && errno != EINTR))
            return true;
        if (size > 0 && output->len < OUTPUT_LIMIT)
            g_string_append_len(output, buffer, size);
        /* A child that prints a line at a time would otherwise wake this thread for each. */
        if (size < 4096)
            g_usleep(300);
    }
    return false;
}

bool process_has_ended(pid_t pid) {
    siginfo_t child = {0};
    return waitid(P_PID, (id_t)pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid;
}

/* A child can close its output and still not end. */
static bool ends_in_time(Watch *watch, double timeout_seconds) {
    for (gulong pause = 20; !process_has_ended(watch->pid); pause = MIN(2 * pause, 20000)) {
        if (!has_time_left(watch, timeout_seconds))
            return false;
        g_usleep(pause);
    }
    return true;
}

ProcessResult process_run(const char *const *argv, double timeout_seconds, GString *output) {
    for (int tries = 0; tries < PROCESS_MOST_TRIES; tries++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            die("cannot make a pipe for %s: %s. Try fewer --jobs.", argv[0], g_strerror(errno));
        Watch watch =
            watch_begin(process_start(argv, (const int[]){PROCESS_NO_FILE, ends[1], ends[1]}, 3));
        close(ends[1]);
        g_string_truncate(output, 0);
        bool ended = read_to_end(ends[0], &watch, timeout_seconds, output) &&
                     ends_in_time(&watch, timeout_seconds);
        close(ends[0]);
        int status = process_end(watch.pid);
        if (stop_is_due() || !(ended ? process_was_killed(status) : watch.is_stopped))
            return (ProcessResult){.status = status, .timed_out = !ended};
    }
    process_die_disturbed(argv[0]);
}

char *process_describe(int status) {
    if (WIFSIGNALED(status))
        return g_strdup_printf("signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exit status %d", WEXITSTATUS(status));
}

static double cpu_seconds_of(int who) {
    struct rusage usage = {0};
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double process_cpu_seconds(void) {
    return cpu_seconds_of(RUSAGE_SELF) + cpu_seconds_of(RUSAGE_CHILDREN);
}
