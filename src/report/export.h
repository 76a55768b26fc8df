/* The formats of `teasel export`. */
#pragma once

#include "report/decoder_names.h"

typedef struct {
    Store *store;
    DecoderNames decoders;
    const char *path; /* --out, or NULL */
    json_t *cause;    /* the record that --cause names, or NULL */
} Export;

typedef struct {
    const char *name;
    const char *about;
    void (*write)(const Export *request, FILE *out);
    /* For a format of several files: writes them into the folder that --out names. */
    void (*write_folder)(const Export *request);
    bool takes_cause;
    const char *adapter; /* of the project whose format it is, or NULL */
} ExportFormat;

/* Ends with a NULL name. */
extern const ExportFormat export_formats[];

void export_run(const ExportFormat *format, const Export *request);

/* A new array of the cause that was asked for, or else of all. */
json_t *export_chosen_causes(const Export *request);

/* Opens a file for export; closing it reports any failure to write. */
FILE *export_open(const char *path, const char *mode);
void export_close(FILE *file, const char *path);
void export_make_folder(const char *path);

void export_markdown(const Export *request, FILE *out);
void export_llvm_lit(const Export *request, FILE *out);
void export_cstest(const Export *request, FILE *out);
void export_gas(const Export *request, FILE *out);
void export_gas_folder(const Export *request);
void export_junit(const Export *request, FILE *out);
void export_fleece(const Export *request, FILE *out);
void export_fleece_folder(const Export *request);
