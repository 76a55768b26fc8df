/* The paper's report files: all_reports.txt, and in a folder for each decoder one file for each
 * kind of report. Each line has every decoder's text and then the bytes, between semicolons. */
#include "report/export.h"

#include <string.h>

enum { LONGEST_FILE_NAME = 60, FLUSH_SIZE = 1 << 16 };

static void append_column(GString *line, const char *text) {
    for (; *text; text++) {
        if (*text == ';')
            g_string_append(line, "\\x3b");
        else
            g_string_append_c(line, *text);
    }
    g_string_append(line, "; ");
}

static GString *header_line(const DecoderNames *decoders) {
    GString *line = g_string_new(NULL);
    for (size_t d = 0; d < decoders->count; d++)
        append_column(line, decoders->names[d]);
    return g_string_append(line, "bytes\n");
}

static GString *report_line(const Record *record) {
    GString *line = g_string_new(NULL);
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *decoding = &record->of[d];
        const char *no_text =
            verdict_is_failure(decoding->verdict) ? verdict_name(decoding->verdict) : "invalid";
        no_text = decoding->is_absent ? "not asked" : no_text;
        append_column(line, decoding->text ? decoding->text : no_text);
    }
    g_string_append_printf(line, "%s\n", input_text(&record->input).text);
    return line;
}

/* The message's words, without what it quotes, so that like errors share a file. */
static char *file_name_for(const char *message) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *next = message; *next && name->len < LONGEST_FILE_NAME; next++) {
        bool opens_quote =
            strchr("`'\"(", *next) && (next == message || !g_ascii_isalpha(next[-1]));
        const char *close = opens_quote ? strpbrk(next + 1, *next == '(' ? ")" : "'\"`") : NULL;
        if (close)
            next = close;
        if (g_ascii_isalpha(*next))
            g_string_append_c(name, g_ascii_tolower(*next));
        else if (name->len && name->str[name->len - 1] != '_')
            g_string_append_c(name, '_');
    }
    if (name->len && name->str[name->len - 1] == '_')
        g_string_truncate(name, name->len - 1);
    return g_strconcat(name->len ? name->str : "error", ".txt", NULL);
}

/* Lines wait in memory, because there can be more files than may be open at once. */
typedef struct {
    GString *waiting;
    bool exists;
} ReportFile;

typedef struct {
    const Export *request;
    FILE *all_reports;
    GHashTable *files; /* from a path to its ReportFile; NULL if only all_reports is wanted */
} Reports;

static void flush_file(const char *path, ReportFile *file) {
    g_autofree char *folder = g_path_get_dirname(path);
    export_make_folder(folder);
    FILE *out = export_open(path, file->exists ? "ae" : "we");
    fputs(file->waiting->str, out);
    export_close(out, path);
    g_string_truncate(file->waiting, 0);
    file->exists = true;
}

static void add_to_file(const Reports *reports, size_t decoder, const char *report,
                        const char *line) {
    const DecoderNames *decoders = &reports->request->decoders;
    g_autofree char *name = file_name_for(report);
    g_autofree char *path =
        g_build_filename(reports->request->path, decoders->names[decoder], name, NULL);
    ReportFile *file = g_hash_table_lookup(reports->files, path);
    if (!file) {
        file = g_new(ReportFile, 1);
        *file = (ReportFile){.waiting = header_line(decoders)};
        g_hash_table_insert(reports->files, g_strdup(path), file);
    }
    if (g_string_append(file->waiting, line)->len >= FLUSH_SIZE)
        flush_file(path, file);
}

static void add_report(const Record *record, void *context) {
    const Reports *reports = context;
    DecoderSet under_test = reports->request->decoders.under_test;
    if (!record_is_difference(record, under_test))
        return;
    g_autoptr(GString) line = report_line(record);
    fputs(line->str, reports->all_reports);
    FOR_EACH_DECODER (d, reports->files ? under_test : 0) {
        if (record->of[d].paper_report)
            add_to_file(reports, d, record->of[d].paper_report, line->str);
    }
}

static void write_reports(Reports *reports) {
    g_autoptr(GString) header = header_line(&reports->request->decoders);
    fputs(header->str, reports->all_reports);
    store_visit_records(reports->request->store, add_report, reports);
}

void export_fleece(const Export *request, FILE *out) {
    write_reports(&(Reports){.request = request, .all_reports = out});
}

static void finish_file(void *path, void *data, void *unused) {
    (void)unused;
    ReportFile *file = data;
    flush_file(path, file);
    g_string_free(file->waiting, TRUE);
}

void export_fleece_folder(const Export *request) {
    g_autofree char *path = g_build_filename(request->path, "all_reports.txt", NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reports reports = {request, export_open(path, "we"), files};
    write_reports(&reports);
    export_close(reports.all_reports, path);
    g_hash_table_foreach(files, finish_file, NULL);
}
