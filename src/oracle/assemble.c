#include "oracle/assemble.h"

#include "base/error.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/stop.h"
#include "base/text_file.h"
#include "oracle/diagnostics.h"
#include "oracle/object.h"
#include "oracle/source.h"

#include <string.h>
#include <sys/wait.h>

enum { START_SECONDS = 5, SLOWEST_TEXTS_A_SECOND = 1000, OBJECT_LIMIT = 1 << 30 };

typedef struct {
    const Assembler *assembler;
    GStringChunk *messages;
    Scratch source_file;
    Scratch object_file;
    GPtrArray *command;
    GString *contents; /* of the source, then of the object */
    GString *output;
    ProcessResult ending;
} Workbench;

static Workbench workbench_open(const Assembler *assembler, char *const *options,
                                GStringChunk *messages) {
    Workbench bench = {.assembler = assembler,
                       .messages = messages,
                       .source_file = scratch_open(),
                       .object_file = scratch_open(),
                       .command = g_ptr_array_new(),
                       .contents = g_string_new(NULL),
                       .output = g_string_new(NULL)};
    g_ptr_array_add(bench.command, assembler->path);
    for (char *const *option = options ? options : assembler->options; *option; option++)
        g_ptr_array_add(bench.command, *option);
    /* -Z writes the object in spite of errors. */
    char *const rest[] = {assembler->kind == ASSEMBLER_GNU ? "-Z" : "-filetype=obj", "-o",
                          bench.object_file.path, bench.source_file.path, NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        g_ptr_array_add(bench.command, rest[i]);
    return bench;
}

static void workbench_close(Workbench *bench) {
    scratch_close(&bench->source_file);
    scratch_close(&bench->object_file);
    g_ptr_array_unref(bench->command);
    g_string_free(bench->contents, TRUE);
    g_string_free(bench->output, TRUE);
}

static void refuse(Assembly *result, const char *message) {
    *result = (Assembly){.status = ASSEMBLY_REFUSED, .message = message};
}

/* Messages reach terminals, JSON and tab-separated records. */
static const char *keep_printable(GStringChunk *messages, Span message) {
    return text_make_printable(
        g_string_chunk_insert_len(messages, message.start, (gssize)message.size), message.size);
}

static void take_diagnostics(Workbench *bench, const AssemblyJob *jobs, size_t count) {
    Diagnostic diagnostic;
    for (const char *rest = bench->output->str;
         diagnostic_next(&rest, bench->source_file.path, &diagnostic);) {
        bool on_separator = false;
        size_t index = source_text_at_line(diagnostic.line, &on_separator);
        if (index >= count || (on_separator && !diagnostic.is_error))
            continue;
        Assembly *result = jobs[index].result;
        AssemblyStatus status = diagnostic.is_error ? ASSEMBLY_REFUSED : ASSEMBLY_WARNED;
        if (status > result->status)
            *result = (Assembly){.status = status,
                                 .message = keep_printable(bench->messages, diagnostic.message)};
    }
}

/* Returns false if a text that was not refused is missing from the object. */
static bool take_bytes(Workbench *bench, const AssemblyJob *jobs, size_t count) {
    scratch_read(&bench->object_file, OBJECT_LIMIT, bench->contents);
    g_autofree ObjectPiece *pieces = object_read(bench->contents, count);
    for (size_t i = 0; i < count; i++)
        if (jobs[i].result->status != ASSEMBLY_REFUSED && !pieces[i].found)
            return false;
    for (size_t i = 0; i < count; i++) {
        Assembly *result = jobs[i].result;
        if (result->status == ASSEMBLY_REFUSED)
            continue;
        result->bytes = pieces[i].bytes;
        if (pieces[i].relocated)
            refuse(result, MESSAGE_UNRESOLVED);
        else if (!result->bytes.size ||
                 result->bytes.size > bench->assembler->isa->encoding.max_length)
            refuse(result, MESSAGE_NO_BYTES);
        else if (result->status == ASSEMBLY_NOT_ASKED)
            result->status = ASSEMBLY_CLEAN;
    }
    return true;
}

/* Runs the assembler once. Returns whether every job now has its result. */
static bool run_pass(Workbench *bench, const AssemblyJob *jobs, size_t count) {
    source_begin(bench->contents, bench->assembler);
    for (size_t i = 0; i < count; i++) {
        *jobs[i].result = (Assembly){0};
        source_add(bench->contents, bench->assembler, i, jobs[i].text, jobs[i].context);
    }
    scratch_write(&bench->source_file, bench->contents->str, bench->contents->len);
    scratch_write(&bench->object_file, "", 0);
    double seconds = START_SECONDS + (double)count / SLOWEST_TEXTS_A_SECOND;
    bench->ending = process_run((const char *const *)bench->command->pdata, seconds, bench->output);
    take_diagnostics(bench, jobs, count);
    return !WIFSIGNALED(bench->ending.status) && take_bytes(bench, jobs, count);
}

static void die_unless_it_works(const Assembler *assembler) {
    g_autoptr(GError) error = NULL;
    if (!assembler_check(assembler, &error) && !stop_is_due())
        die("%s", error->message);
}

/* Moves the jobs that were not refused to the front, and counts them. */
static size_t keep_unrefused(AssemblyJob *jobs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (jobs[i].result->status != ASSEMBLY_REFUSED)
            jobs[kept++] = jobs[i];
    return kept;
}

/* llvm-mc writes no object after an error, so it runs again without the refused texts. A failure
 * or a stall that names no line is found by halving. It is a text's doing only if the assembler
 * still works, and fails on that text again. */
static void settle(Workbench *bench, AssemblyJob *jobs, size_t count) { // NOLINT(misc-no-recursion)
    for (bool failed_alone = false; count && !stop_is_due();) {
        if (run_pass(bench, jobs, count))
            return;
        size_t left = keep_unrefused(jobs, count);
        if (left < count) {
            count = left;
            continue;
        }
        if (count == 1 || bench->ending.timed_out)
            die_unless_it_works(bench->assembler);
        if (failed_alone)
            break;
        failed_alone = count == 1;
        size_t half = (count + 1) / 2;
        settle(bench, jobs + half, count - half);
        count = half;
    }
    for (size_t i = 0; i < count; i++)
        refuse(jobs[i].result, MESSAGE_BROKE);
}

/* NULL if the text may not go into a source file. */
static const char *spelt_for(const Assembler *assembler, const char *text, GString *buffer,
                             GStringChunk *texts) {
    dialect_respell(assembler->dialect, g_string_assign(buffer, text), 0, 0);
    return source_is_safe(buffer->str) ? g_string_chunk_insert(texts, buffer->str) : NULL;
}

void assemble_batch(const Assembler *assembler, char *const *options, const GArray *jobs,
                    GStringChunk *messages) {
    if (!jobs->len)
        return;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) safe = g_array_sized_new(FALSE, FALSE, sizeof(AssemblyJob), jobs->len);
    for (size_t i = 0; i < jobs->len; i++) {
        const AssemblyJob *job = &g_array_index(jobs, AssemblyJob, i);
        AssemblyJob spelt = {spelt_for(assembler, job->text, text, texts), job->result,
                             job->context ? spelt_for(assembler, job->context, text, texts) : NULL};
        if (spelt.text && !spelt.context == !job->context)
            g_array_append_val(safe, spelt);
        else
            refuse(job->result, MESSAGE_UNSAFE);
    }
    Workbench bench = workbench_open(assembler, options, messages);
    settle(&bench, (AssemblyJob *)safe->data, safe->len);
    workbench_close(&bench);
}

bool assembly_is_clean(const Assembler *assembler, const Assembly *assembly) {
    return assembly->status == ASSEMBLY_CLEAN ||
           (assembly->status == ASSEMBLY_WARNED &&
            pattern_matches(assembler->messages.harmless, assembly->message));
}

static char *describe_problem(const Workbench *bench, const Assembly *result) {
    if (result->message)
        return g_strdup_printf("says: %s", result->message);
    if (result->bytes.size)
        return g_strdup_printf("gives %s", bytes_hex(&result->bytes).text);
    if (bench->ending.timed_out)
        return g_strdup_printf("does not finish in %d s", START_SECONDS);
    g_autofree char *ending = process_describe(bench->ending.status);
    int line_size = (int)MIN(strcspn(bench->output->str, "\n"), 200);
    return g_strdup_printf("ends with %s and no object%s%.*s", ending, line_size ? ": " : "",
                           line_size, bench->output->str);
}

bool assembler_takes_options(const Assembler *assembler) {
    g_autoptr(GStringChunk) messages = g_string_chunk_new(256);
    Workbench bench = workbench_open(assembler, NULL, messages);
    Assembly result = {0};
    run_pass(&bench, &(AssemblyJob){assembler->isa->known_text, &result}, 1);
    bool is_content = result.status == ASSEMBLY_CLEAN && bench.ending.status == 0;
    workbench_close(&bench);
    return is_content;
}

bool assembler_check(const Assembler *assembler, GError **error) {
    const Isa *isa = assembler->isa;
    g_autoptr(GStringChunk) messages = g_string_chunk_new(256);
    Workbench bench = workbench_open(assembler, NULL, messages);
    Assembly result = {0};
    run_pass(&bench, &(AssemblyJob){isa->known_text, &result}, 1);
    g_autofree char *problem = describe_problem(&bench, &result);
    workbench_close(&bench);
    if (result.status == ASSEMBLY_CLEAN && bytes_equal(&result.bytes, &isa->known_bytes))
        return true;
    const IniEntry *known = ini_entry(ini_section(isa->file, "isa", ""), "known-text");
    return fail(error,
                "the assembler %s does not work for %s: '%s' (%s:%d) should give %s, but it %s. "
                "Check --as and --asopt, or that file's [assembler %s].",
                assembler->path, isa->name, isa->known_text, known->path, known->line,
                bytes_hex(&isa->known_bytes).text, problem, assembler_family(assembler->kind));
}
