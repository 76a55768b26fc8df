/* JUnit XML: a suite for each decoder under test, and a case for each cause. */
#include "report/export.h"
#include "store/verdicts.h"

#include <stdarg.h>

typedef struct {
    const char *arch;
    const char *decoder;
    GString *cases;
    size_t tests;
    size_t failures;
    size_t skipped;
    size_t errors;
} Suite;

/* Escapes the arguments. */
G_GNUC_PRINTF(2, 3) static void append_xml(GString *xml, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, text);
}

static void open_case(Suite *suite, const char *name) {
    suite->tests++;
    append_xml(suite->cases, "    <testcase classname=\"%s.%s\" name=\"%s\">", suite->arch,
               suite->decoder, name);
}

static void add_failure(Suite *suite, const json_t *cause) {
    static const char *const keys[] = {"witness",  "after",  "at",    "seen",
                                       "expected", "reason", "remark"};
    suite->failures++;
    append_xml(suite->cases, "<failure type=\"%s\" message=\"%s\">", json_text(cause, "verdict"),
               json_text(cause, "title"));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (*json_text(cause, keys[i]))
            append_xml(suite->cases, "%s: %s\n", keys[i], json_text(cause, keys[i]));
    g_string_append(suite->cases, "</failure>");
}

typedef enum { AS_FAILURE, AS_KNOWN, AS_FIXED } Standing;

static void add_causes(Suite *suite, const json_t *causes, Standing standing) {
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        if (!g_str_equal(json_text(cause, "decoder"), suite->decoder) || !cause_blames(cause))
            continue;
        g_autofree char *name =
            g_strdup_printf("%s %s", json_text(cause, "id"), json_text(cause, "title"));
        open_case(suite, name);
        if (standing == AS_FAILURE)
            add_failure(suite, cause);
        if (standing == AS_KNOWN) {
            suite->skipped++;
            g_string_append(suite->cases, "<skipped message=\"a known bug\"/>");
        }
        g_string_append(suite->cases, "</testcase>\n");
    }
}

static void add_lost(Suite *suite, const json_t *lost) {
    for (size_t i = 0; i < json_array_size(lost); i++) {
        const json_t *entry = json_array_get(lost, i);
        if (!g_str_equal(json_text(entry, "decoder"), suite->decoder))
            continue;
        g_autofree char *name = g_strdup_printf("%s still decodes", json_text(entry, "mnemonic"));
        open_case(suite, name);
        suite->failures++;
        append_xml(suite->cases, "<failure type=\"lost\" message=\"it rejects %s\"/></testcase>\n",
                   json_text(entry, "witness"));
    }
}

/* Gives a decoder without bugs a case too, since some services fail an empty report. */
static void add_run_case(Suite *suite, const json_t *summary) {
    const char *ending = json_text(summary, "ending");
    open_case(suite, "the run ends");
    if (g_str_equal(ending, "interrupted") || g_str_equal(ending, "unfinished")) {
        suite->errors++;
        append_xml(suite->cases, "<error message=\"the run is %s\"/>", ending);
    }
    g_string_append(suite->cases, "</testcase>\n");
}

void export_junit(const Export *request, FILE *out) {
    g_autoptr(json_t) comparison = store_comparison(request->store);
    g_autoptr(json_t) causes = store_causes(request->store);
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"teasel\">\n");
    FOR_EACH_DECODER (d, request->decoders.under_test) {
        g_autoptr(GString) cases = g_string_new(NULL);
        Suite suite = {request->decoders.arch, request->decoders.names[d], cases};
        add_causes(&suite, comparison ? json_object_get(comparison, "new") : causes, AS_FAILURE);
        add_lost(&suite, json_object_get(comparison, "lost"));
        add_causes(&suite, json_object_get(comparison, "fixed"), AS_FIXED);
        add_causes(&suite, json_object_get(comparison, "unchanged"), AS_KNOWN);
        add_run_case(&suite, store_summary(request->store));
        append_xml(xml,
                   "  <testsuite name=\"%s on %s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
                   "skipped=\"%zu\">\n",
                   suite.decoder, suite.arch, suite.tests, suite.failures, suite.errors,
                   suite.skipped);
        g_string_append_printf(xml, "%s  </testsuite>\n", cases->str);
    }
    fprintf(out, "%s</testsuites>\n", xml->str);
}
