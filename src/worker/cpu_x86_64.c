/* An x86-64 processor, as a decoder. Each input is single-stepped in a throwaway process that has
 * no open file and no shared memory, and that the kernel kills at any system call.
 *
 * The input is put at the very end of an executable page, one byte more each time. While the
 * processor faults on fetching from the next page, the instruction is longer. That page holds data,
 * so that an operand there, as in 8b0500000000, does not fault at the same address.
 *
 * It is built once for each MODE_BITS, 64 and 32. */
#include "teasel/decoder.h"
#include "worker/cpu_replies.h"

#include <cpuid.h>
#include <seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef MODE_BITS
#define MODE_BITS 64
#endif

enum { PAGE = 4096, LONGEST = 15, STUB_FAILED = 3 };

/* Linux's segments for a 32-bit program. */
enum { CODE_SEGMENT_32 = 0x23, DATA_SEGMENT = 0x2b };

static const bool is_32_bit = MODE_BITS == 32;
/* Far from all else, so that no relative address reaches anything. */
static uint8_t *const code_page = (uint8_t *)(MODE_BITS == 32 ? 0x6d5a4000 : 0x200000000000);
static scmp_filter_ctx no_system_calls;

typedef enum { STEP_FAILED, STEP_NEEDS_MORE, STEP_RAN, STEP_UNDEFINED } Step;

static _Noreturn void become_stub(void) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && close_range(0, ~0U, 0) == 0 &&
        ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0 && seccomp_load(no_system_calls) == 0)
        __asm__ volatile("int3");
    _exit(STUB_FAILED);
}

static void end_stub(pid_t stub) {
    kill(stub, SIGKILL);
    waitpid(stub, NULL, 0);
}

/* Returns the stopped stub, or 0. */
static pid_t start_stub(void) {
    pid_t stub = fork();
    if (stub == 0)
        become_stub();
    int status = 0;
    if (stub < 0 || waitpid(stub, &status, 0) < 0 || !WIFSTOPPED(status))
        return 0;
    if (WSTOPSIG(status) == SIGTRAP &&
        ptrace(PTRACE_SETOPTIONS, stub, NULL, PTRACE_O_EXITKILL) == 0)
        return stub;
    end_stub(stub);
    return 0;
}

/* All registers are zero, so a memory operand points at nothing. */
static bool aim_at(pid_t stub, const uint8_t *bytes, size_t size) {
    long words[2] = {0};
    memcpy((uint8_t *)words + sizeof words - size, bytes, size);
    struct user_regs_struct old;
    if (ptrace(PTRACE_POKETEXT, stub, code_page + PAGE - 2 * sizeof(long), words[0]) != 0 ||
        ptrace(PTRACE_POKETEXT, stub, code_page + PAGE - sizeof(long), words[1]) != 0 ||
        ptrace(PTRACE_GETREGS, stub, NULL, &old) != 0)
        return false;
    struct user_regs_struct registers = {
        .rip = (uintptr_t)(code_page + PAGE - size), .cs = old.cs, .ss = old.ss, .orig_rax = ~0ULL};
    if (is_32_bit) {
        registers.cs = CODE_SEGMENT_32;
        registers.ds = registers.es = registers.fs = registers.gs = DATA_SEGMENT;
    }
    return ptrace(PTRACE_SETREGS, stub, NULL, &registers) == 0;
}

/* Sets *stub to 0 if the step ended it. */
static Step step(pid_t *stub, const uint8_t *bytes, size_t size) {
    int status = 0;
    if (!aim_at(*stub, bytes, size) || ptrace(PTRACE_SINGLESTEP, *stub, NULL, NULL) != 0 ||
        waitpid(*stub, &status, 0) < 0)
        return STEP_FAILED;
    if (!WIFSTOPPED(status)) {
        *stub = 0;
        return WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS ? STEP_RAN : STEP_FAILED;
    }
    siginfo_t fault;
    struct user_regs_struct registers;
    if (ptrace(PTRACE_GETSIGINFO, *stub, NULL, &fault) != 0 ||
        ptrace(PTRACE_GETREGS, *stub, NULL, &registers) != 0)
        return STEP_FAILED;
    if (fault.si_signo == SIGILL)
        return STEP_UNDEFINED;
    bool at_start = registers.rip == (uintptr_t)(code_page + PAGE - size);
    if (fault.si_signo == SIGSEGV && fault.si_addr == code_page + PAGE && at_start)
        return STEP_NEEDS_MORE;
    /* A protection fault may be for privilege, which comes before some checks of validity. */
    return fault.si_signo == SIGSEGV && fault.si_code == SI_KERNEL ? STEP_FAILED : STEP_RAN;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    pid_t stub = start_stub();
    Step outcome = stub ? STEP_NEEDS_MORE : STEP_FAILED;
    size_t length = 0;
    while (outcome == STEP_NEEDS_MORE && length < size && length < LONGEST)
        outcome = step(&stub, bytes, ++length);
    if (stub)
        end_stub(stub);
    snprintf(text, capacity, "%s", outcome == STEP_RAN ? CPU_REPLY_RUNS : CPU_REPLY_UNDEFINED);
    return outcome == STEP_RAN || outcome == STEP_UNDEFINED ? length : 0;
}

static bool answers(const char *bytes, size_t length, const char *reply) {
    char text[16];
    return teasel_decode((const uint8_t *)bytes, length, text, sizeof text) == length &&
           strcmp(text, reply) == 0;
}

const char *teasel_open(void) {
    if (mmap(code_page, (size_t)2 * PAGE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != code_page ||
        mprotect(code_page, PAGE, PROT_READ | PROT_EXEC) != 0)
        return "the sandbox's code page cannot be mapped";
    no_system_calls = seccomp_init(SCMP_ACT_KILL_PROCESS);
    if (!no_system_calls ||
        seccomp_attr_set(no_system_calls, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) != 0)
        return "the sandbox cannot be set up, because this system has no seccomp";
    if (!answers("\x48\x01\xc0", is_32_bit ? 1 : 3, CPU_REPLY_RUNS) ||
        !answers("\x0f\x0b", 2, CPU_REPLY_UNDEFINED))
        return "the sandbox cannot be set up, because this system does not allow ptrace or seccomp";
    return NULL;
}

const char *teasel_version(void) {
    static unsigned brand[13];
    for (size_t i = 0; i < 3; i++)
        __get_cpuid(0x80000002U + (unsigned)i, &brand[4 * i], &brand[4 * i + 1], &brand[4 * i + 2],
                    &brand[4 * i + 3]);
    return (const char *)brand;
}
