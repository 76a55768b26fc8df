#include "cli/export_formats.h"

#include "base/error.h"
#include "gate/baseline.h"

static void export_baseline(const Export *request, FILE *out) {
    baseline_write(request->store, out);
}

const ExportFormat export_formats[] = {
    {"inputs", "every input that was judged, as sorted hex", export_inputs, NULL},
    {"findings", "JSON Lines: each input with a verdict other than correct", export_findings,
     .takes_cause = true},
    {"causes", "JSON Lines: each cause, in the order of rank", export_causes, .takes_cause = true},
    {"summary", "JSON: the run's options, decoders and counts", export_summary, NULL},
    {"coverage", "JSON Lines: the mnemonics that each decoder lacks, by extension", export_coverage,
     NULL},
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

static char *describe_formats(const char *start) {
    GString *text = g_string_new(start);
    for (const ExportFormat *format = export_formats; format->name; format++)
        g_string_append_printf(text, "\n  %-10s%s", format->name, format->about);
    return g_string_free(text, FALSE);
}

const ExportFormat *export_format_named(const char *name) {
    for (const ExportFormat *format = export_formats; format->name; format++)
        if (g_strcmp0(format->name, name) == 0)
            return format;
    g_autofree char *choices = describe_formats("Choose one of:");
    if (name)
        die("unknown format '%s'. %s", name, choices);
    die("--format is missing. %s", choices);
}
