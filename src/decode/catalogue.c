#include "decode/catalogue.h"

#include "base/error.h"
#include "base/paths.h"
#include "decode/link.h"

#include <string.h>

static void entry_free(void *data) {
    CatalogueEntry *entry = data;
    g_free(entry->name);
    g_free(entry->worker);
    g_free(entry);
}

static CatalogueEntry *add_entry(Catalogue *catalogue, const char *name,
                                 const IniSection *adapter) {
    CatalogueEntry *entry = g_new(CatalogueEntry, 1);
    *entry = (CatalogueEntry){.name = g_strdup(name),
                              .adapter = adapter,
                              .family = ini_value(adapter, "family"),
                              .dialect = adapter->name};
    g_ptr_array_add(catalogue->entries, entry);
    return entry;
}

/* A worker is called after its adapter, with a version if several can be installed: llvm-14. */
static void add_packaged(Catalogue *catalogue, const IniSection *adapter,
                         const GPtrArray *workers) {
    g_autofree char *versioned = g_strconcat(adapter->name, "-", NULL);
    CatalogueEntry *newest = NULL;
    for (size_t i = 0; i < workers->len; i++) {
        const char *name = workers->pdata[i];
        if (g_str_equal(name, adapter->name) || g_str_has_prefix(name, versioned)) {
            newest = add_entry(catalogue, name, adapter);
            newest->worker = worker_path(name);
        }
    }
    if (newest)
        newest->is_default = true;
    else
        add_entry(catalogue, adapter->name, adapter);
}

Catalogue *catalogue_load(GError **error) {
    g_autoptr(Catalogue) catalogue = g_new(Catalogue, 1);
    catalogue->adapters = ini_file_new();
    catalogue->entries = g_ptr_array_new_with_free_func(entry_free);
    g_autofree char *path = data_path("adapters", "adapters.ini", NULL);
    if (!ini_file_read(catalogue->adapters, path, NULL, error))
        return NULL;
    g_autofree char *folder = worker_path(NULL);
    g_autoptr(GPtrArray) workers = folder_names(folder, "");
    for (size_t i = 0; i < catalogue->adapters->sections->len; i++)
        add_packaged(catalogue, catalogue->adapters->sections->pdata[i], workers);
    return g_steal_pointer(&catalogue);
}

void catalogue_free(Catalogue *catalogue) {
    g_ptr_array_unref(catalogue->entries);
    ini_file_free(catalogue->adapters);
    g_free(catalogue);
}

bool catalogue_describe(const CatalogueEntry *entry, const char *name, const Isa *isa,
                        Decoder *decoder, GError **error) {
    const IniSection *settings = ini_section(isa->file, "decoder", entry->adapter->name);
    if (!entry->worker)
        return fail(error, "the decoder '%s' is absent. To get it, %s.", name,
                    ini_value(entry->adapter, "get"));
    if (!settings)
        return fail(error, "'%s' does not decode %s. `teasel list` shows the decoders that do.",
                    name, isa->name);
    *decoder = decoder_new(name, entry->adapter->name, entry->worker, isa);
    decoder->family = g_strdup(entry->family);
    decoder->dialect = g_strdup(entry->dialect);
    decoder->strict = ini_is_yes(settings, "strict");
    for (size_t i = 0; i < settings->entries->len; i++) {
        const IniEntry *setting = settings->entries->pdata[i];
        decoder_set(decoder, setting->key, setting->value);
    }
    return true;
}

bool catalogue_prepare(const CatalogueEntry *entry, const char *name, const Isa *isa,
                       Decoder *decoder, GError **error) {
    if (!catalogue_describe(entry, name, isa, decoder, error))
        return false;
    decoder->version = link_probe(decoder, error);
    if (decoder->version)
        return true;
    decoder_clear(decoder);
    return false;
}

const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < catalogue->entries->len; i++) {
        const CatalogueEntry *entry = catalogue->entries->pdata[i];
        if (g_str_equal(entry->name, name) ||
            (entry->is_default && g_str_equal(entry->adapter->name, name)))
            return entry;
        if (entry->worker)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", entry->name);
    }
    fail(error, "unknown decoder '%s'. This machine has %s; `teasel list` says how to get others.",
         name, known->len ? known->str : "none");
    return NULL;
}
