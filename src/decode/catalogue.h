/* The decoders that this machine has, and how to get the others. */
#pragma once

#include "decode/decoder.h"
#include "isa/isa.h"

typedef struct {
    char *name;
    const IniSection *adapter; /* its entry in adapters.ini */
    const char *family;
    const char *dialect;
    char *worker;    /* NULL if the decoder is absent */
    bool is_default; /* it runs when no decoder is named */
} CatalogueEntry;

typedef struct {
    IniFile *adapters;
    GPtrArray *entries;
} Catalogue;

Catalogue *catalogue_load(GError **error);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const char *name, GError **error);

/* Sets a decoder up for an architecture, without starting it. */
bool catalogue_describe(const CatalogueEntry *entry, const char *name, const Isa *isa,
                        Decoder *decoder, GError **error);

/* Also starts it once, to learn its version. */
bool catalogue_prepare(const CatalogueEntry *entry, const char *name, const Isa *isa,
                       Decoder *decoder, GError **error);
