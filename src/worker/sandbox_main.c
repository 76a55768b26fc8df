/* Starts a program that can make no system call without Teasel's leave.
 *
 *     sandbox native|emulator PROGRAM ARGUMENT...
 *
 * A seccomp filter holds each call until its listener answers, and the listener goes to Teasel over
 * a socket. Only the calls that each step needs pass by themselves. None of them opens a file or
 * reaches another process. */
#include "sandbox_protocol.h"

#include <seccomp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* For its own memory, signals and threads. */
static const char *const emulator_calls[] = {
    "mmap",  "munmap",          "mprotect",     "madvise",        "brk",
    "futex", "clock_nanosleep", "rt_sigreturn", "rt_sigprocmask", "set_robust_list",
    "rseq",  "membarrier",      "gettid",       "mremap"};

static const char *const stub_calls[] = {"mprotect", "rt_sigreturn"};

static bool allow_calls(scmp_filter_ctx filter, bool is_native) {
    int problem = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(sendmsg), 1,
                                   SCMP_A0(SCMP_CMP_EQ, SANDBOX_SOCKET_FD));
    if (is_native && seccomp_arch_native() == SCMP_ARCH_X86_64)
        problem |= seccomp_arch_add(filter, SCMP_ARCH_X86);
    for (size_t i = 0; is_native && i < sizeof stub_calls / sizeof *stub_calls; i++)
        problem |=
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(stub_calls[i]), 1,
                             SCMP_A5(SCMP_CMP_EQ, SANDBOX_MARK));
    for (size_t i = 0; !is_native && i < sizeof emulator_calls / sizeof *emulator_calls; i++)
        problem |= seccomp_rule_add(filter, SCMP_ACT_ALLOW,
                                    seccomp_syscall_resolve_name(emulator_calls[i]), 0);
    return !problem;
}

static bool send_listener(int listener) {
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof listener)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){"", 1},
                             .msg_iovlen = 1,
                             .msg_control = space,
                             .msg_controllen = sizeof space};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(sizeof listener);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), &listener, sizeof listener);
    return sendmsg(SANDBOX_SOCKET_FD, &message, 0) == 1;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "%s is a worker: teasel starts it\n", argv[0]);
        _exit(2);
    }
    close_range(SANDBOX_MEMORY_FD + 1, ~0U, 0);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_NOTIFY);
    if (!filter || !allow_calls(filter, strcmp(argv[1], "native") == 0) ||
        seccomp_load(filter) != 0) {
        fputs("this system does not allow seccomp's user notifications\n", stderr);
        _exit(2);
    }
    if (send_listener(seccomp_notify_fd(filter)))
        execve(argv[2], argv + 2, (char *[]){NULL});
    perror("its program cannot be run");
    _exit(2);
}
