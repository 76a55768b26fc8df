#include "report/export.h"

#include "base/error.h"
#include "base/text_file.h"
#include "gate/baseline.h"
#include "report/record_json.h"

#include <errno.h>

static void collect_instruction(const Record *record, void *context) {
    Bytes instruction = record_instruction(record).bytes;
    g_array_append_val(context, instruction);
}

static void export_inputs(const Export *request, FILE *out) {
    g_autoptr(GArray) inputs = bytes_array_new();
    store_visit_records(request->store, collect_instruction, inputs);
    g_array_sort(inputs, bytes_compare);
    for (size_t i = 0; i < inputs->len; i++)
        fprintf(out, "%s\n", bytes_hex(bytes_at(inputs, i)).text);
}

typedef struct {
    const Export *request;
    FILE *out;
} Writing;

static bool has_cause(const Record *record, const json_t *cause) {
    for (size_t d = 0; d < record->count; d++)
        if (g_strcmp0(record->of[d].cause, json_text(cause, "id")) == 0)
            return true;
    return false;
}

static void write_finding(const Record *record, void *context) {
    const Writing *writing = context;
    if (!record_is_finding(record, writing->request->decoders.under_test))
        return;
    if (writing->request->cause && !has_cause(record, writing->request->cause))
        return;
    Place place = store_place_of(writing->request->store, &record->input);
    g_autoptr(json_t) object = record_json(&writing->request->decoders, record, &place);
    json_print_line(object, writing->out);
}

static void export_findings(const Export *request, FILE *out) {
    store_visit_records(request->store, write_finding, &(Writing){request, out});
}

json_t *export_chosen_causes(const Export *request) {
    return request->cause ? json_pack("[O]", request->cause) : store_causes(request->store);
}

static void export_causes(const Export *request, FILE *out) {
    g_autoptr(json_t) causes = export_chosen_causes(request);
    for (size_t i = 0; i < json_array_size(causes); i++)
        json_print_line(json_array_get(causes, i), out);
}

static void export_summary(const Export *request, FILE *out) {
    json_print_line(store_summary(request->store), out);
}

static void export_baseline(const Export *request, FILE *out) {
    baseline_write(request->store, out);
}

const ExportFormat export_formats[] = {
    {"inputs", "every input that was judged, as sorted hex", export_inputs, NULL},
    {"findings", "JSON Lines: each input with a verdict other than correct", export_findings,
     .takes_cause = true},
    {"causes", "JSON Lines: each cause, in the order of rank", export_causes, .takes_cause = true},
    {"summary", "JSON: the run's options, decoders and counts", export_summary, NULL},
    {"baseline", "the known causes, for `run --baseline`", export_baseline, NULL},
    {"junit", "JUnit XML: a failure for each bug that is not in the run's baseline", export_junit,
     NULL},
    {"markdown", "a bug report for each cause that blames a decoder", export_markdown,
     .takes_cause = true},
    {"llvm-lit", "regression tests for LLVM", export_llvm_lit, .takes_cause = true,
     .adapter = "llvm"},
    {"cstest", "regression tests for Capstone", export_cstest, .takes_cause = true,
     .adapter = "capstone"},
    {"gas", "regression tests for binutils; --out names their folder", export_gas,
     export_gas_folder, .takes_cause = true, .adapter = "gnu"},
    {"fleece", "the paper's report files; --out names their folder", export_fleece,
     export_fleece_folder},
    {NULL, NULL, NULL, NULL},
};

FILE *export_open(const char *path, const char *mode) {
    if (file_starts_with(path, "SQLite format 3"))
        die("%s holds a run, which is never overwritten. Choose another --out.", path);
    FILE *file = fopen(path, mode);
    if (!file)
        die("cannot write %s: %s. Choose another --out.", path, g_strerror(errno));
    return file;
}

void export_close(FILE *file, const char *path) {
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        die("cannot write %s: %s", path, g_strerror(errno));
}

void export_make_folder(const char *path) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        die("cannot make the folder %s: %s. Choose another --out.", path, g_strerror(errno));
}

void export_run(const ExportFormat *format, const Export *request) {
    if (format->adapter &&
        !summary_decoder(store_summary(request->store), "adapter", format->adapter))
        die("the format %s is for the decoder %s, which this run lacks. Use --format markdown.",
            format->name, format->adapter);
    if (!request->path) {
        format->write(request, stdout);
    } else if (format->write_folder) {
        export_make_folder(request->path);
        format->write_folder(request);
    } else {
        FILE *out = export_open(request->path, "we");
        format->write(request, out);
        export_close(out, request->path);
    }
}
