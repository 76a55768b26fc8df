/* The formats of `teasel export`, by name. */
#pragma once

#include "report/export.h"

typedef struct {
    const char *name;
    const char *about;
    void (*write)(const Export *request, FILE *out);
    /* For a format of several files: writes them into the folder that --out names. */
    void (*write_folder)(const Export *request);
    bool takes_cause;
    const char *adapter;                    /* of the project whose format it is, or NULL */
    GBytes *(*make)(const Export *request); /* for a binary format, in place of `write` */
} ExportFormat;

/* Ends with a NULL name. */
extern const ExportFormat export_formats[];

/* Dies with the choices if `name` is NULL or unknown. */
const ExportFormat *export_format_named(const char *name);

void export_run(const ExportFormat *format, const Export *request);
