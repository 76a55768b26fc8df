/* Dump tests for gas/testsuite: for each cause, a .s of raw bytes and a .d of patterns. */
#include "report/terminal.h"
#include "report/tool.h"
#include "report/upstream_test.h"

#include <inttypes.h>
#include <string.h>

static void write_source(const TestCase *test, FILE *out) {
    g_autofree char *context = code_listed(&(Input){test->input.after}, "0x%02x", ", ");
    g_autofree char *numbers = code_listed(&(Input){test->input.bytes}, "0x%02x", ", ");
    fputs("\t.text\n", out);
    if (*context)
        fprintf(out, "\t.byte %s\ninput:\n", context);
    fprintf(out, "\t.byte %s\n", numbers);
}

/* In an object file, objdump prints an address without 0x, at the file's width and with its
 * symbol. */
static void write_pattern(const char *text, FILE *out) {
    for (const char *next = text; *next; next++) {
        if (g_str_has_prefix(next, "0x") && (next == text || strchr(" ,", next[-1]))) {
            int digits = (int)strspn(next + 2, "0123456789abcdef");
            int sign = digits == 16 && g_str_has_prefix(next + 2, "ffffffff") ? 8 : 0;
            fprintf(out, "(0x)?%s%.*s( <[^>]*>)?", sign ? "(ffffffff)?" : "", digits - sign,
                    next + 2 + sign);
            next += digits + 1;
        } else if (*next == ' ') {
            fputs("\\s+", out);
        } else {
            fprintf(out, "%s%c", strchr("\\^$.|?*+()[]{}", *next) ? "\\" : "", *next);
        }
    }
}

static void write_expectation(const TestCase *test, FILE *out) {
    const char *rejection = tool_value(test->decoder, "rejection");
    fputs(input_is_plain(&test->input) ? " *0:\\s+" : " *[0-9a-f]+:\\s+", out);
    if (test->expectation == EXPECT_TEXT) {
        write_pattern(test->text, out);
        fputs("\\s*\n", out);
    } else if (test->expectation == EXPECT_OTHER_TEXT) {
        fprintf(out, "(?!.*(%s))", rejection);
        if (test->seen) {
            fputs("(?!", out);
            write_pattern(test->seen, out);
            fputs("\\s*$)", out);
        }
        fputs("\\S.*\n", out);
    } else if (test->expectation == EXPECT_REJECTION) {
        fprintf(out, ".*(%s).*\n#pass\n", rejection);
    } else {
        fputs(".*\n#pass\n", out);
    }
}

static void write_assembler_options(const TestCase *test, const json_t *summary, FILE *out) {
    const json_t *assembler = json_find(json_object_get(summary, "assemblers"), "name", "GNU as");
    g_autofree char *options = json_join(json_object_get(assembler, "options"), SIZE_MAX, " ");
    g_autofree char *more = tool_words(test->decoder, "as-options");
    fprintf(out, "#as: %s%s%s\n", options, more ? " " : "", more ? more : "");
}

/* -D, because some targets mark .byte as data. The harness reads options from the comments at the
 * top, so a decoder's text stands only further down. */
static void write_dump(const TestCase *test, const json_t *summary, FILE *out) {
    g_autofree char *flags = tool_words(test->decoder, "flags");
    write_assembler_options(test, summary, out);
    fprintf(out, "#objdump: -Dz -j .text --no-show-raw-insn %s", flags ? flags : "");
    if (code_start(summary, &test->input))
        fprintf(out, " --adjust-vma=0x%" PRIx64, code_start(summary, &test->input));
    /* Some assemblers pad the section, as with 0707 on s390x. */
    uint64_t end =
        code_start(summary, &test->input) + test->input.after.size + test->input.bytes.size;
    if (end > code_start(summary, &test->input))
        fprintf(out, " --stop-address=0x%" PRIx64, end);
    g_autofree char *words = input_in_words(&test->input);
    fprintf(out, "\n#name: %s %s\n\n#...\n", json_text(test->view, "verdict"), words);
    fprintf(out, "%s <%s>:\n", test->input.address ? "[0-9a-f]+" : "0+",
            test->input.after.size ? "input" : ".*");
    g_auto(GStrv) remarks = test_case_remarks(test);
    for (char **line = remarks; *line; line++)
        fprintf(out, "# %s\n", *line);
    write_expectation(test, out);
}

/* With no stream, writes a file in the request's folder. */
static void write_file(const Export *request, const TestCase *test, char kind, FILE *stream) {
    g_autofree char *name = g_strdup_printf("teasel-%s.%c", json_text(test->view, "id"), kind);
    g_autofree char *path = stream ? NULL : g_build_filename(request->path, name, NULL);
    ExportFile *file = stream ? NULL : export_open(path);
    FILE *out = stream ? stream : file->stream;
    if (stream)
        fprintf(out, "#--- %s\n", name);
    if (kind == 's')
        write_source(test, out);
    else
        write_dump(test, store_summary(request->store), out);
    if (file)
        export_close(file);
}

void export_gas(const Export *request, FILE *out) {
    g_autoptr(GArray) tests = test_cases_for(request, "gnu");
    for (size_t i = 0; i < tests->len; i++) {
        write_file(request, &g_array_index(tests, TestCase, i), 's', out);
        write_file(request, &g_array_index(tests, TestCase, i), 'd', out);
    }
}

void export_gas_folder(const Export *request) {
    export_gas(request, NULL);
}
