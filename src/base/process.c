#include "base/process.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 64 << 20, CANNOT_EXECUTE = 127 };

/* Runs between vfork() and exec, so it makes system calls and nothing else. */
static _Noreturn void become_child(const char *const *argv, char **environment, const int *files,
                                   int file_count) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int copies[PROCESS_MAX_FILES];
    for (int i = 0; i < file_count; i++) {
        int fd = files[i] == PROCESS_NO_FILE ? open("/dev/null", O_RDWR | O_CLOEXEC) : files[i];
        copies[i] = fcntl(fd, F_DUPFD_CLOEXEC, PROCESS_MAX_FILES);
    }
    for (int i = 0; i < file_count; i++)
        dup2(copies[i], i);
    execve(argv[0], (char *const *)argv, environment);
    _exit(CANNOT_EXECUTE);
}

pid_t process_start(const char *const *argv, const int *files, int file_count) {
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    /* fork() would copy a large run's page tables for every assembler, and posix_spawn() cannot
     * ask for the parent-death signal. */
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t pid = vfork();
    if (pid == 0)
        become_child(argv, environment, files, file_count);
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (pid < 0)
        die("cannot start %s: %s. Try fewer --jobs.", argv[0], g_strerror(errno));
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

/* Returns false if the deadline came before the end of the output. */
static bool read_until(int fd, double deadline, GString *output) {
    for (;;) {
        double left = deadline - wall_seconds();
        if (left <= 0)
            return false;
        struct pollfd readable = {.fd = fd, .events = POLLIN};
        if (poll(&readable, 1, (int)(left * 1000) + 1) <= 0)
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
}

/* A child can close its output and still not end. Leaves it to be collected. */
static bool ends_before(pid_t pid, double deadline) {
    for (gulong pause = 20; wall_seconds() < deadline; pause = MIN(2 * pause, 50000)) {
        siginfo_t child = {0};
        if (waitid(P_PID, (id_t)pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid)
            return true;
        g_usleep(pause);
    }
    return false;
}

ProcessResult process_run(const char *const *argv, double timeout_seconds, GString *output) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        die("cannot make a pipe for %s: %s. Try fewer --jobs.", argv[0], g_strerror(errno));
    pid_t pid = process_start(argv, (const int[]){PROCESS_NO_FILE, ends[1], ends[1]}, 3);
    close(ends[1]);
    g_string_truncate(output, 0);
    double deadline = wall_seconds() + timeout_seconds;
    ProcessResult result = {.timed_out = !read_until(ends[0], deadline, output) ||
                                         !ends_before(pid, deadline)};
    close(ends[0]);
    result.status = process_end(pid);
    return result;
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

double wall_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
