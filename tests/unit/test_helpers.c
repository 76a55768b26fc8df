#include "unit.h"

#include "teasel/helpers.h"

static G_GNUC_PRINTF(1, 2) void assert_prints_as_libc(const char *format, ...) {
    for (size_t capacity = 1; capacity < 80; capacity++) {
        char ours[80];
        char theirs[80];
        va_list arguments;
        va_start(arguments, format);
        int size = teasel_vsnprintf(ours, capacity, format, arguments);
        va_end(arguments);
        va_start(arguments, format);
        assert_int_equal(size, vsnprintf(theirs, capacity, format, arguments));
        va_end(arguments);
        assert_string_equal(ours, theirs);
    }
}

TEST(the_quick_printer_agrees_with_libc) {
    assert_prints_as_libc("plain, 100%%");
    assert_prints_as_libc("%s%c%.*s|%.*s", "add", ' ', 2, "rax", -1, "rbx");
    assert_prints_as_libc("%d %d %d %u 0x%x", 0, -1, G_MININT, G_MAXUINT, G_MAXUINT);
    assert_prints_as_libc("%ld %lu %llx", G_MINLONG, G_MAXULONG, 0x8000000000000001ULL);
    assert_prints_as_libc("%s %02x %-7s %.1f %#lx %zu", "a", 5, "b", 1.5, 16UL, sizeof(int));
}

RUN_TESTS(cmocka_unit_test(the_quick_printer_agrees_with_libc))
