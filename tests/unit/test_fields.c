#include "text/fields.h"
#include "unit.h"

#include <string.h>

static Span whole(const char *text) {
    return (Span){text, strlen(text)};
}

TEST(punctuation_parts_fields) {
    static const char *const rows[][2] = {
        {"movb $0xdf, %ah", "movb|$0xdf|%ah|"},
        {"mov %fs:-8(%rax,%rbx,4),%ecx", "mov|%fs|-8|%rax|%rbx|4|%ecx|"},
        {"ldr x0, [x1, #8]!", "ldr|x0|x1|#8|"},
        {"ld1 { v0.4s }, [sp]", "ld1|v0.4s|sp|"},
        {"", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Fields fields;
        fields_split(whole(rows[i][0]), &fields);
        g_autoptr(GString) joined = g_string_new(NULL);
        for (size_t f = 0; f < fields.count; f++)
            g_string_append_printf(joined, "%.*s|", (int)fields.at[f].size, fields.at[f].start);
        assert_string_equal(joined->str, rows[i][1]);
    }
}

TEST(a_change_is_of_one_field_or_of_the_shape) {
    static const struct {
        const char *before;
        const char *after;
        int expected;
    } rows[] = {
        {"mov $1,%ah", "mov $1,%ah", FIELDS_SAME},
        {"mov $1,%ah", "xor $1,%ah", 0},
        {"mov $1, %ah", "mov $17, %ah", 1},
        {"mov $1, %ah", "mov $1, %al", 2},
        {"ldr x0, [x1]", "ldr x0, [x10]", 2},
        {"mov $1,%ah", "xor $1,%al", FIELDS_RESHAPED},
        {"ret", "ret $8", FIELDS_RESHAPED},
        {"ret $8", "ret", FIELDS_RESHAPED},
        {"inc (%rax)", "inc 8(%rax)", FIELDS_RESHAPED},
        {"inc (%rax)", "inc %rax", FIELDS_RESHAPED},
        {"ldr x0, [x1, #8]", "ldr x0, [x1, #8]!", FIELDS_RESHAPED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (fields_difference(whole(rows[i].before), whole(rows[i].after)) != rows[i].expected)
            fail_msg("'%s' to '%s' is not %d", rows[i].before, rows[i].after, rows[i].expected);
}

TEST(numbers_are_told_from_names) {
    static const struct {
        const char *field;
        int64_t value;
    } numbers[] = {{"$0xdf", 0xdf}, {"$-0x10", -16}, {"#42", 42},
                   {"-7", -7},      {"0", 0},        {"0XA", 10}};
    static const char *const names[] = {"%ah", "r3", "$", "-", "0x", "1.5", "12ab", "add"};
    uint64_t value = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        assert_true(field_number(whole(numbers[i].field), &value));
        assert_int_equal(value, numbers[i].value);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_false(field_number(whole(names[i]), &value));
}

RUN_TESTS(cmocka_unit_test(punctuation_parts_fields),
          cmocka_unit_test(a_change_is_of_one_field_or_of_the_shape),
          cmocka_unit_test(numbers_are_told_from_names))
