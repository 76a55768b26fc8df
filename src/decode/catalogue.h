/* The decoders that this machine has, and how to get the others. */
#pragma once

#include "decode/decoder.h"
#include "isa/isa.h"

typedef struct {
    char *name;
    const IniSection *adapter; /* its entry in adapters.ini */
    char *worker;              /* NULL if the decoder is absent */
    bool is_default;           /* it runs when no decoder is named */
} CatalogueEntry;

typedef struct {
    IniFile *adapters;
    GPtrArray *entries;
} Catalogue;

Catalogue *catalogue_load(GError **error);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

/* Sets a decoder up for an architecture, and starts it once to learn its version. */
bool catalogue_prepare(const CatalogueEntry *entry, const char *name, const Isa *isa,
                       Decoder *decoder, GError **error);

/* Adds the decoders named between commas, or for NULL the default ones. */
bool catalogue_choose(const Catalogue *catalogue, const Isa *isa, const char *names, Roster *roster,
                      GError **error);
