/* The paper's report files: all_reports.txt, and in a folder for each decoder one file for each
 * kind of report. Each line has every decoder's text and then the bytes, between semicolons. */
#include "report/export.h"

#include <string.h>

enum { LONGEST_FILE_NAME = 60 };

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

typedef struct {
    const Export *request;
    FILE *all_reports;
    GHashTable *files; /* from a path to its GString; NULL if only all_reports is wanted */
} Reports;

static void add_to_file(const Reports *reports, size_t decoder, const char *report,
                        const char *line) {
    const DecoderNames *decoders = &reports->request->decoders;
    g_autofree char *name = file_name_for(report);
    g_autofree char *path =
        g_build_filename(reports->request->path, decoders->names[decoder], name, NULL);
    GString *lines = g_hash_table_lookup(reports->files, path);
    if (!lines) {
        lines = header_line(decoders);
        g_hash_table_insert(reports->files, g_strdup(path), lines);
    }
    g_string_append(lines, line);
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

static void write_file(void *path, void *lines, void *unused G_GNUC_UNUSED) {
    g_autofree char *folder = g_path_get_dirname(path);
    export_make_folder(folder);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(lines);
    export_replace(path, bytes);
}

void export_fleece_folder(const Export *request) {
    g_autofree char *path = g_build_filename(request->path, "all_reports.txt", NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ExportFile *all_reports = export_open(path);
    write_reports(&(Reports){request, all_reports->stream, files});
    export_close(all_reports);
    g_hash_table_foreach(files, write_file, NULL);
}
