/* The writers of `teasel export`, and what they share. */
#pragma once

#include "report/decoder_names.h"

typedef struct {
    Store *store;
    DecoderNames decoders;
    const char *path; /* --out, or NULL */
    json_t *cause;    /* the record that --cause names, or NULL */
} Export;

/* A new array of the cause that was asked for, or else of all. */
json_t *export_chosen_causes(const Export *request);

/* Replaces a file whole, or not at all. */
void export_replace(const char *path, GBytes *bytes);

/* What is written to `stream` waits in memory, and replaces the file when it is closed. */
typedef struct {
    FILE *stream;
    char *path;
    char *data;
    size_t size;
} ExportFile;

ExportFile *export_open(const char *path);
void export_close(ExportFile *file);

void export_make_folder(const char *path);

void export_inputs(const Export *request, FILE *out);
void export_findings(const Export *request, FILE *out);
void export_causes(const Export *request, FILE *out);
void export_coverage(const Export *request, FILE *out);
void export_summary(const Export *request, FILE *out);
void export_markdown(const Export *request, FILE *out);
void export_llvm_lit(const Export *request, FILE *out);
void export_cstest(const Export *request, FILE *out);
void export_gas(const Export *request, FILE *out);
void export_gas_folder(const Export *request);
void export_junit(const Export *request, FILE *out);
void export_fleece(const Export *request, FILE *out);
void export_fleece_folder(const Export *request);
