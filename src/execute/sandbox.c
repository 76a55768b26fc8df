#include "execute/sandbox.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "decode/last_words.h"
#include "worker/sandbox_protocol.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 20, MOST_POLLS = 1500 };

/* Of its own CPU time, so that a busy machine changes no result. */
static const double longest_step_seconds = 0.1;

/* Since Linux 6.6. The two processes take turns, and a turn is far quicker on one core. */
static void wake_on_this_core(int listener) {
    ioctl(listener, SECCOMP_IOW(4, uint64_t), 1UL);
}

static int receive_listener(int socket) {
    int listener = -1;
    char byte = 0;
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof listener)];
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = space,
                             .msg_controllen = sizeof space};
    ssize_t size = 0;
    do
        size = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    while (size < 0 && errno == EINTR);
    const struct cmsghdr *header = size == 1 ? CMSG_FIRSTHDR(&message) : NULL;
    if (header)
        memcpy(&listener, CMSG_DATA(header), sizeof listener);
    return listener;
}

bool sandbox_start(Sandbox *sandbox, char *const *command, bool is_native, int memory) {
    g_autofree char *starter = worker_path("sandbox");
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, starter);
    g_ptr_array_add(words, is_native ? "native" : "emulator");
    do
        g_ptr_array_add(words, *command);
    while (*command++);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        die("cannot make a socket for a sandbox: %s. Try fewer --jobs.", g_strerror(errno));
    *sandbox = (Sandbox){.log = scratch_open()};
    const int files[] = {
        PROCESS_NO_FILE, sandbox->log.fd,
        sandbox->log.fd, [SANDBOX_SOCKET_FD] = ends[1], [SANDBOX_MEMORY_FD] = memory};
    sandbox->pid = process_start((const char *const *)words->pdata, files, G_N_ELEMENTS(files));
    close(ends[1]);
    sandbox->listener = receive_listener(ends[0]);
    close(ends[0]);
    wake_on_this_core(sandbox->listener);
    return sandbox->listener >= 0;
}

static double cpu_seconds_of(pid_t pid) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static bool await_call(const Sandbox *sandbox, struct seccomp_notif *call) {
    double started = 0;
    for (int polls = 0; polls < MOST_POLLS; polls++) {
        struct pollfd listener = {.fd = sandbox->listener, .events = POLLIN};
        *call = (struct seccomp_notif){0};
        if (poll(&listener, 1, POLL_MILLISECONDS) > 0 && (listener.revents & POLLIN) &&
            ioctl(sandbox->listener, SECCOMP_IOCTL_NOTIF_RECV, call) == 0)
            return true;
        double used = cpu_seconds_of(sandbox->pid);
        started = polls ? started : used;
        if (process_has_ended(sandbox->pid) || (listener.revents & POLLHUP) ||
            (sandbox->is_sealed && used > started + longest_step_seconds))
            break;
    }
    return false;
}

static void answer(const Sandbox *sandbox, struct seccomp_notif_resp reply) {
    while (ioctl(sandbox->listener, SECCOMP_IOCTL_NOTIF_SEND, &reply) != 0 && errno == EINTR) {
    }
}

bool sandbox_await(Sandbox *sandbox, const volatile uint8_t *is_waiting) {
    for (struct seccomp_notif call; await_call(sandbox, &call);) {
        bool is_main_thread = (pid_t)call.pid == sandbox->pid;
        sandbox->held = call.id;
        if (is_main_thread && (*is_waiting || sandbox->is_sealed))
            return *is_waiting;
        /* An emulator's other threads may start late. */
        answer(sandbox, sandbox->is_sealed
                            ? (struct seccomp_notif_resp){.id = call.id, .error = -ENOSYS}
                            : (struct seccomp_notif_resp){
                                  .id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
    }
    return false;
}

void sandbox_release(const Sandbox *sandbox) {
    answer(sandbox, (struct seccomp_notif_resp){.id = sandbox->held});
}

char *sandbox_end(Sandbox *sandbox) {
    int status = process_end(sandbox->pid);
    g_autofree char *words = last_words(&sandbox->log);
    scratch_close(&sandbox->log);
    if (sandbox->listener >= 0)
        close(sandbox->listener);
    *sandbox = (Sandbox){0};
    return *words ? g_steal_pointer(&words) : process_describe(status);
}
