#include "base/ini_file.h"
#include "base/scratch.h"
#include "unit.h"

#include <string.h>

static IniFile *read_ini(const char *text, size_t size, GError **error) {
    static const IniSchema schemas[] = {{"a", "key", "other"}, {NULL, NULL, NULL}};
    Scratch scratch = scratch_open();
    scratch_write(&scratch, text, size);
    IniFile *file = ini_file_new();
    if (ini_file_read(file, scratch.path, NULL, error))
        ini_file_check(file, schemas, error);
    scratch_close(&scratch);
    return file;
}

static void assert_key_is(const char *text, size_t size, const char *value) {
    g_autoptr(GError) error = NULL;
    g_autoptr(IniFile) file = read_ini(text, size, &error);
    assert_no_error(error);
    assert_string_equal(ini_value(ini_section(file, "a", "b c"), "key"), value);
}

TEST(values_are_read_as_written) {
    static const char *const rows[][2] = {
        {"[a b c]\nkey = v\n", "v"},
        {"[a  b c ]\nkey=v", "v"},
        {"[a b c] ; remark\nkey: v = w:x\n", "v = w:x"},
        {"[a b c]\nkey = one\n\n  [two]\n  \n", "one [two]"},
        {"# comment\n\n[a b c]\n; comment\nkey = v ; # kept\n", "v ; # kept"},
        {"[a b c]\nkey = \" v \"\n", " v "},
        {"[a b c]\nkey = one\n    two\n", "one two"},
        {"[a b c]\nkey = one|\n\ttwo\n", "one|two"},
        {"[a b c]\nkey =\n  one\n  # comment\n  two\n", "one two"},
        {"  [a b c]\n    other = 1\n    key = v\n", "v"},
        {"[a b c]\nkey = old\n[a d]\nkey = 1\n[a b c]\nkey = new\n", "new"},
        {"\xef\xbb\xbf[a b c]\r\nkey = one\r\n  two\r\n", "one two"},
        {"[a b c]\rkey\xc2\xa0= v\r", "v"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_key_is(rows[i][0], strlen(rows[i][0]), rows[i][1]);
}

TEST(wide_text_is_read) {
    static const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        size_t size = 0;
        g_autofree char *wide =
            g_convert("[a b c]\r\nkey = v\r\n", -1, encodings[i], "UTF-8", NULL, &size, NULL);
        assert_key_is(wide, size, "v");
    }
}

TEST(a_long_value_is_whole) {
    g_autofree char *value = g_strnfill(3900, 'v');
    g_autofree char *text = g_strdup_printf("[a b c]\nkey = %s\n", value);
    assert_key_is(text, strlen(text), value);
}

TEST(errors_name_their_line) {
    g_autofree char *value = g_strnfill(5000, 'v');
    g_autofree char *long_line = g_strdup_printf("[a]\nkey = %s\n", value);
    const char *const rows[][2] = {
        {"key = v\n", ":1: 'key' stands before any [section]"},
        {"[a]\nkey = v\nnonsense\n", ":3: expected"},
        {"[a\nkey = v\n", ":1: expected"},
        {"[a]\nkey = v\n\nkye = v\n", ":4: unknown key 'kye'"},
        {"[a]\nother = v\n", ":2: [a] needs the key 'key'"},
        {"[z]\nkey = v\n", ":2: unknown section [z]"},
        {"include = absent.ini\n", ":1: there is no file 'absent.ini'"},
        {long_line, ":2: the line is longer"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        ini_file_free(read_ini(rows[i][0], strlen(rows[i][0]), &error));
        assert_error_says(error, rows[i][1]);
    }
}

TEST(an_include_is_read_in_place_and_cannot_loop) {
    Scratch other = scratch_open();
    static const char included[] = "[a b c]\nkey = included\n";
    scratch_write(&other, included, strlen(included));
    g_autofree char *last = g_strdup_printf("[a b c]\nkey = own\ninclude = %s\n", other.path);
    g_autofree char *first = g_strdup_printf("include = %s\n[a b c]\nkey = own\n", other.path);
    assert_key_is(last, strlen(last), "included");
    assert_key_is(first, strlen(first), "own");
    scratch_write(&other, first, strlen(first));
    g_autoptr(GError) error = NULL;
    ini_file_free(read_ini(first, strlen(first), &error));
    assert_error_says(error, "loop");
    scratch_close(&other);
}

RUN_TESTS(cmocka_unit_test(values_are_read_as_written), cmocka_unit_test(wide_text_is_read),
          cmocka_unit_test(a_long_value_is_whole), cmocka_unit_test(errors_name_their_line),
          cmocka_unit_test(an_include_is_read_in_place_and_cannot_loop))
