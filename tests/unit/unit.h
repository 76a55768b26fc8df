/* What every unit test includes. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/paths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* After the headers that it needs, and after Teasel's fail(), which its macro hides. */
#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

static inline Bytes from_hex(const char *hex) {
    Bytes bytes;
    assert_true(bytes_parse(hex, &bytes, NULL));
    return bytes;
}

static inline void assert_no_error(const GError *error) {
    if (error)
        fail_msg("%s", error->message);
}

static inline void assert_error_says(const GError *error, const char *words) {
    if (!error || !g_strrstr(error->message, words))
        fail_msg("expected an error with '%s', got: %s", words, error ? error->message : "none");
}

#define RUN_TESTS(...)                                                                             \
    int main(int argc, char **argv) {                                                              \
        (void)argc;                                                                                \
        paths_init(argv[0]);                                                                       \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }
