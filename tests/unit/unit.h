/* What every unit test includes. */
#pragma once

#include "base/error.h"
#include "base/paths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* After the headers that it needs, and after Teasel's fail(), which its macro hides. */
#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

#define RUN_TESTS(...)                                                                             \
    int main(int argc, char **argv) {                                                              \
        (void)argc;                                                                                \
        paths_init(argv[0]);                                                                       \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }
