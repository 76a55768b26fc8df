#include "cli/export_formats.h"

#include "base/error.h"
#include "base/words.h"
#include "cli/recorded_setup.h"
#include "cli/setup_options.h"
#include "gate/answers_run.h"
#include "gate/baseline.h"

#include <unistd.h>

static void export_baseline(const Export *request, FILE *out) {
    baseline_write(request->store, out);
}

static GBytes *make_answers(const Export *request) {
    const json_t *summary = store_summary(request->store);
    const char *name = NULL;
    json_t *health = NULL;
    json_object_foreach(json_object_get(summary, "health"), name, health) {
        if (json_is_true(json_object_get(health, "broken")))
            die("%s was broken in this run, so it has no answers worth storing.", name);
    }
    if (!json_count(summary, "inputs"))
        die("the run judged no input, so it has no answers to store.");
    g_auto(Setup) setup = {0};
    recorded_setup_restore(&(Command){.name = "export"}, json_object_get(summary, "setup"), &setup);
    for (size_t d = 0; d < MAX(setup.roster.count, request->decoders.count); d++)
        if (g_strcmp0(setup.roster.at[d].name, request->decoders.names[d]) != 0)
            die("the decoders here are not those of the run. Make a new run.");
    g_autoptr(AnswerFile) file = answers_from_run(&setup, request->store);
    return answer_file_bytes(file);
}

/* The file holds no command, so an external decoder and its dialect must be given again. */
static void tell_how_to_recheck(const Export *request) {
    g_autofree char *command = command_with_setup("recheck", NULL);
    g_autofree char *path = shell_word(request->path);
    note("after each change of the decoder, run:\n  %s --answers %s", command, path);
}

static void export_binary(const ExportFormat *format, const Export *request) {
    if (!request->path && isatty(STDOUT_FILENO))
        die("the format %s is binary. Name a file with --out.", format->name);
    /* The run's decoders start in its own working folder. */
    g_autofree char *path = request->path ? g_canonicalize_filename(request->path, NULL) : NULL;
    g_autoptr(GBytes) bytes = format->make(request);
    if (!path) {
        fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stdout);
        return;
    }
    export_replace(path, bytes);
    tell_how_to_recheck(request);
}

const ExportFormat export_formats[] = {
    {"inputs", "every input that was judged, as sorted hex", export_inputs, NULL},
    {"findings", "JSON Lines: each input with a verdict other than correct", export_findings,
     .takes_cause = true},
    {"causes", "JSON Lines: each cause, in the order of rank", export_causes, .takes_cause = true},
    {"summary", "JSON: the run's options, decoders and counts", export_summary, NULL},
    {"coverage", "JSON Lines: the mnemonics that each decoder lacks, by extension", export_coverage,
     NULL},
    {"answers", "the answers that `recheck` replays; it starts the run's decoders",
     .make = make_answers},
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
    if (format->make) {
        export_binary(format, request);
    } else if (!request->path) {
        format->write(request, stdout);
    } else if (format->write_folder) {
        export_make_folder(request->path);
        format->write_folder(request);
    } else {
        ExportFile *file = export_open(request->path);
        format->write(request, file->stream);
        export_close(file);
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
