#include "decode/catalogue.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text_file.h"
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
    *entry = (CatalogueEntry){.name = g_strdup(name), .adapter = adapter};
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

static GPtrArray *worker_command(const char *worker, const Isa *isa, const IniSection *settings) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(worker));
    g_ptr_array_add(command, g_strconcat("isa=", isa->name, NULL));
    g_ptr_array_add(command, g_strconcat("byte-order=", isa->big_endian ? "big" : "little", NULL));
    if (isa->syntax)
        g_ptr_array_add(command, g_strconcat("syntax=", isa->syntax, NULL));
    for (size_t i = 0; i < settings->entries->len; i++) {
        const IniEntry *setting = settings->entries->pdata[i];
        g_ptr_array_add(command, g_strconcat(setting->key, "=", setting->value, NULL));
    }
    g_ptr_array_add(command, NULL);
    return command;
}

bool catalogue_prepare(const CatalogueEntry *entry, const char *name, const Isa *isa,
                       Decoder *decoder, GError **error) {
    const IniSection *settings = ini_section(isa->file, "decoder", entry->adapter->name);
    if (!entry->worker)
        return fail(error, "the decoder '%s' is absent. To get it, %s.", name,
                    ini_value(entry->adapter, "get"));
    if (!settings)
        return fail(error, "'%s' does not decode %s. `teasel list` shows the decoders that do.",
                    name, isa->name);
    *decoder = (Decoder){
        .name = g_strdup(name),
        .adapter = g_strdup(entry->adapter->name),
        .family = g_strdup(ini_value(entry->adapter, "family")),
        .command = worker_command(entry->worker, isa, settings),
        .strict = ini_is_yes(settings, "strict"),
    };
    decoder->version = link_probe(decoder, error);
    if (decoder->version)
        return true;
    decoder_clear(decoder);
    return false;
}

static const CatalogueEntry *find_entry(const Catalogue *catalogue, const char *name,
                                        GError **error) {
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

/* A default decoder whose version lacks the architecture is left out, and the user is told. */
static bool choose_defaults(const Catalogue *catalogue, const Isa *isa, Roster *roster,
                            GError **error) {
    for (size_t i = 0; i < catalogue->entries->len; i++) {
        const CatalogueEntry *entry = catalogue->entries->pdata[i];
        if (!entry->is_default || !ini_section(isa->file, "decoder", entry->adapter->name))
            continue;
        Decoder decoder;
        g_autoptr(GError) problem = NULL;
        if (!catalogue_prepare(entry, entry->adapter->name, isa, &decoder, &problem))
            note("going on without one decoder: %s", problem->message);
        else if (!roster_add(roster, &decoder, error))
            return false;
    }
    return true;
}

bool catalogue_choose(const Catalogue *catalogue, const Isa *isa, const char *names, Roster *roster,
                      GError **error) {
    if (!names)
        return choose_defaults(catalogue, isa, roster, error);
    g_auto(GStrv) wanted = split_at(names, ", ");
    for (char **name = wanted; *name; name++) {
        const CatalogueEntry *entry = find_entry(catalogue, *name, error);
        Decoder decoder;
        if (!entry || !catalogue_prepare(entry, *name, isa, &decoder, error) ||
            !roster_add(roster, &decoder, error))
            return false;
    }
    return true;
}
