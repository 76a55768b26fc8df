/* The decoders that this machine has, packaged or added by the user, and how to get the others. */
#pragma once

#include "builds/recipe.h"
#include "decode/decoder.h"

typedef struct {
    const char *name;
    const IniSection *adapter; /* its entry in adapters.ini; NULL for a user's own adapter */
    const char *adapter_name;
    const char *family;
    const char *dialect;
    const Recipe *recipe; /* NULL unless it was added */
    const char *worker;   /* NULL if the decoder is absent */
    bool is_default;      /* it runs when no decoder is named */
} CatalogueEntry;

typedef struct {
    IniFile *adapters;
    GPtrArray *entries;
    GPtrArray *recipes;
    GStringChunk *texts;
} Catalogue;

Catalogue *catalogue_load(GError **error);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const char *name, GError **error);

/* The entry that a recipe gets. It lasts as long as the catalogue and the recipe. */
CatalogueEntry catalogue_entry_of(const Catalogue *catalogue, const Recipe *recipe);

/* Rebuilds an added decoder's worker if it is stale. */
bool catalogue_refresh(const CatalogueEntry *entry, GError **error);

/* Sets a decoder up for an architecture, without starting it. */
bool catalogue_describe(const CatalogueEntry *entry, const char *name, const Isa *isa,
                        Decoder *decoder, GError **error);

/* Also starts it once, to learn its version. */
bool catalogue_prepare(const CatalogueEntry *entry, const Isa *isa, Decoder *decoder,
                       GError **error);
