/* Harmful instructions, really run. The worker's source is included so that a test can also give
 * its sandbox a system call with working arguments, which zeroed registers never are. */
#include "decode/link.h"
#include "unit.h"
#include "worker/cpu_x86_64.c" // NOLINT(bugprone-suspicious-include)

#include <sys/syscall.h>

static void require_sandbox(void) {
    static const char *problem;
    static bool is_open;
    if (!is_open)
        problem = teasel_open();
    is_open = true;
    if (problem) {
        print_message("%s\n", problem);
        skip();
    }
}

TEST(the_worker_survives_harmful_instructions) {
    require_sandbox();
    /* A length of 0 means that processors differ, or that a fault leaves the input unjudged. */
    static const struct {
        const char *name;
        const char *hex;
        unsigned length;
    } rows[] = {
        {"syscall", "0f05", 2},
        {"int 0x80", "cd80", 0},
        {"sysenter", "0f34", 0},
        {"a store to address 0", "488900", 3},
        {"a store over its own code", "c605f9ffffff90", 7},
        {"a store to a high address", "48a300f0ffffff7f0000", 10},
        {"rep stos", "f348ab", 3},
        {"a jump to itself", "ebfe", 2},
        {"loop to itself", "e2fe", 2},
        {"a call to itself", "e8fbffffff", 5},
        {"a nop and then a jump to itself", "90ebfe", 1},
        {"popf, which could end stepping", "9d", 1},
        {"a load of ss, which delays the trap", "8ed0ebfe", 0},
        {"hlt", "f4", 0},
    };
    Decoder cpu = {.name = "cpu", .command = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(cpu.command, worker_path("cpu-x86_64"));
    g_ptr_array_add(cpu.command, NULL);
    Link *link = link_open(&cpu, 60);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Bytes inputs[] = {from_hex(rows[i].hex), from_hex("4801d890"), from_hex("0f0b")};
        g_auto(Answers) answers = {0};
        link_decode(link, inputs, G_N_ELEMENTS(inputs), &answers);
        const Answer *answer = &answers.at[0];
        bool ran = answer->length == rows[i].length && g_str_equal(answer->text, CPU_REPLY_RUNS);
        if (answer_is_failure(answer) || (rows[i].length && !ran))
            fail_msg("%s: %u bytes, '%s'", rows[i].name, answer->length, answer->text);
        assert_int_equal(answers.at[1].length, 3);
        assert_string_equal(answers.at[1].text, CPU_REPLY_RUNS);
        assert_string_equal(answers.at[2].text, CPU_REPLY_UNDEFINED);
    }
    link_close(link);
    g_ptr_array_unref(cpu.command);
}

/* Steps one instruction that asks to exit with status 0, and returns the wait status. */
static int status_after_exit_call(const char *instruction, unsigned long long number) {
    pid_t stub = start_stub();
    assert_true(stub && aim_at(stub, (const uint8_t *)instruction, 2));
    struct user_regs_struct registers;
    assert_int_equal(ptrace(PTRACE_GETREGS, stub, NULL, &registers), 0);
    registers.rax = number;
    assert_int_equal(ptrace(PTRACE_SETREGS, stub, NULL, &registers), 0);
    assert_int_equal(ptrace(PTRACE_SINGLESTEP, stub, NULL, NULL), 0);
    int status = 0;
    waitpid(stub, &status, 0);
    if (WIFSTOPPED(status))
        end_stub(stub);
    return status;
}

TEST(no_system_call_is_carried_out) {
    require_sandbox();
    enum { EXIT_IN_32_BIT_MODE = 1 };
    int status = status_after_exit_call("\x0f\x05", SYS_exit);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS);
    /* A kernel without 32-bit calls faults on these before it filters them. */
    assert_false(WIFEXITED(status_after_exit_call("\xcd\x80", EXIT_IN_32_BIT_MODE)));
    assert_false(WIFEXITED(status_after_exit_call("\x0f\x34", EXIT_IN_32_BIT_MODE)));
}

TEST(the_sandbox_has_no_open_file) {
    require_sandbox();
    pid_t stub = start_stub();
    g_autofree char *folder = g_strdup_printf("/proc/%d/fd", stub);
    GDir *files = g_dir_open(folder, 0, NULL);
    bool has_file = files && g_dir_read_name(files);
    assert_true(stub > 0);
    end_stub(stub);
    if (!files) {
        print_message("/proc is not mounted\n");
        skip();
    }
    g_dir_close(files);
    assert_false(has_file);
}

RUN_TESTS(cmocka_unit_test(the_worker_survives_harmful_instructions),
          cmocka_unit_test(no_system_call_is_carried_out),
          cmocka_unit_test(the_sandbox_has_no_open_file))
