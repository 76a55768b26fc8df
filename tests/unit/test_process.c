#include "base/process.h"
#include "unit.h"

#include <sys/wait.h>

TEST(a_command_gives_its_output_and_status) {
    g_autoptr(GString) output = g_string_new("old");
    ProcessResult result = process_run(
        (const char *[]){"/bin/sh", "-c", "echo $LC_ALL; echo two >&2; exit 3", NULL}, 60, output);
    assert_false(result.timed_out);
    assert_true(WIFEXITED(result.status) && WEXITSTATUS(result.status) == 3);
    assert_string_equal(output->str, "C\ntwo\n");
}

TEST(a_stalled_command_is_ended) {
    static const char *const commands[] = {"sleep 30", "exec >&- 2>&-; sleep 30"};
    g_autoptr(GString) output = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        ProcessResult result =
            process_run((const char *[]){"/bin/sh", "-c", commands[i], NULL}, 0.2, output);
        assert_true(result.timed_out && WIFSIGNALED(result.status));
    }
}

RUN_TESTS(cmocka_unit_test(a_command_gives_its_output_and_status),
          cmocka_unit_test(a_stalled_command_is_ended))
