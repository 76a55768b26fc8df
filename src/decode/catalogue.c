#include "decode/catalogue.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "builds/registry.h"
#include "decode/link.h"

static const char *keep(const Catalogue *catalogue, char *text) {
    g_autofree char *given = text;
    return g_string_chunk_insert(catalogue->texts, given);
}

static CatalogueEntry *add_entry(Catalogue *catalogue, CatalogueEntry entry) {
    CatalogueEntry *copy = g_memdup2(&entry, sizeof entry);
    g_ptr_array_add(catalogue->entries, copy);
    return copy;
}

static CatalogueEntry entry_of_adapter(const char *name, const IniSection *adapter) {
    return (CatalogueEntry){.name = name,
                            .adapter = adapter,
                            .adapter_name = adapter->name,
                            .family = ini_value(adapter, "family"),
                            .dialect = adapter->name};
}

CatalogueEntry catalogue_entry_of(const Catalogue *catalogue, const Recipe *recipe) {
    const IniSection *adapter =
        recipe->adapter ? ini_section(catalogue->adapters, "adapter", recipe->adapter) : NULL;
    CatalogueEntry entry = {.name = recipe->name,
                            .adapter_name = "own",
                            .family = keep(catalogue, g_strconcat("own ", recipe->name, NULL)),
                            .dialect = DEFAULT_DIALECT};
    if (adapter)
        entry = entry_of_adapter(recipe->name, adapter);
    entry.family = recipe->family ? recipe->family : entry.family;
    entry.dialect = recipe->dialect ? recipe->dialect : entry.dialect;
    entry.recipe = recipe;
    entry.worker = keep(catalogue, build_path(recipe->name, "worker"));
    return entry;
}

/* A worker is called after its adapter, with a version if several can be installed: llvm-14. */
static void add_packaged(Catalogue *catalogue, const IniSection *adapter, const GPtrArray *workers,
                         GPtrArray *added) {
    g_autofree char *versioned = g_strconcat(adapter->name, "-", NULL);
    CatalogueEntry *newest = NULL;
    for (size_t i = 0; i < workers->len; i++) {
        const char *name = workers->pdata[i];
        if (g_str_equal(name, adapter->name) || g_str_has_prefix(name, versioned)) {
            newest =
                add_entry(catalogue, entry_of_adapter(keep(catalogue, g_strdup(name)), adapter));
            newest->worker = keep(catalogue, worker_path(name));
        }
    }
    if (newest)
        newest->is_default = true;
    else if (!g_ptr_array_find_with_equal_func(added, adapter->name, g_str_equal, NULL))
        add_entry(catalogue, entry_of_adapter(adapter->name, adapter));
}

static void add_registered(Catalogue *catalogue, const char *name) {
    g_autoptr(GError) problem = NULL;
    Recipe *recipe = recipe_load(name, &problem);
    if (!recipe) {
        note("%s", problem->message);
        return;
    }
    g_ptr_array_add(catalogue->recipes, recipe);
    CatalogueEntry entry = catalogue_entry_of(catalogue, recipe);
    if (entry.adapter || !recipe->adapter)
        add_entry(catalogue, entry);
    else
        note("'%s' was added with the adapter '%s', which this Teasel lacks. Run `teasel remove "
             "%s`.",
             name, recipe->adapter, name);
}

Catalogue *catalogue_load(GError **error) {
    g_autoptr(Catalogue) catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){
        .adapters = ini_file_new(),
        .entries = g_ptr_array_new_with_free_func(g_free),
        .recipes = g_ptr_array_new_with_free_func((GDestroyNotify)recipe_free),
        .texts = g_string_chunk_new(1024),
    };
    g_autofree char *path = data_path("adapters", "adapters.ini", NULL);
    if (!ini_file_read(catalogue->adapters, path, NULL, error))
        return NULL;
    g_autofree char *folder = worker_path(NULL);
    g_autoptr(GPtrArray) workers = folder_names(folder, "");
    g_autoptr(GPtrArray) added = recipe_names();
    for (size_t i = 0; i < catalogue->adapters->sections->len; i++)
        add_packaged(catalogue, catalogue->adapters->sections->pdata[i], workers, added);
    for (size_t i = 0; i < added->len; i++)
        add_registered(catalogue, added->pdata[i]);
    return g_steal_pointer(&catalogue);
}

void catalogue_free(Catalogue *catalogue) {
    g_ptr_array_unref(catalogue->entries);
    g_ptr_array_unref(catalogue->recipes);
    g_string_chunk_free(catalogue->texts);
    ini_file_free(catalogue->adapters);
    g_free(catalogue);
}

/* From the end, so that an added build keeps its name when a package with that name arrives. */
const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = catalogue->entries->len; i-- > 0;) {
        const CatalogueEntry *entry = catalogue->entries->pdata[i];
        if (g_str_equal(entry->name, name) ||
            (entry->is_default && g_str_equal(entry->adapter_name, name)))
            return entry;
        if (entry->worker)
            g_string_prepend(g_string_prepend(known, known->len ? ", " : ""), entry->name);
    }
    fail(error, "unknown decoder '%s'. This machine has %s; `teasel list` says how to get others.",
         name, known->len ? known->str : "none");
    return NULL;
}

bool catalogue_refresh(const CatalogueEntry *entry, GError **error) {
    return !entry->recipe || registry_refresh(entry->recipe, entry->adapter, error);
}

/* A file is looked for beside the one that names it, and then among the shipped dialects. */
static void take_dialect_setting(const IniEntry *setting, Decoder *decoder) {
    if (!own_dialect_is_named(setting->value)) {
        g_free(decoder->dialect);
        decoder->dialect = g_strdup(setting->value);
        return;
    }
    g_autofree char *file = g_canonicalize_filename(setting->path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *beside = g_canonicalize_filename(setting->value, folder);
    g_autofree char *shipped = data_path("dialects", setting->value, NULL);
    bool is_shipped =
        !g_file_test(beside, G_FILE_TEST_EXISTS) && g_file_test(shipped, G_FILE_TEST_EXISTS);
    /* The first release ignored the key, so a file that names nothing must still load. */
    if (is_shipped || g_file_test(beside, G_FILE_TEST_EXISTS))
        decoder->dialect_file = g_strdup(is_shipped ? shipped : beside);
    else
        ini_warn(setting, "there is no file %s, so this line is ignored.", beside);
}

static void take_recipe(const Recipe *recipe, const IniSection *adapter, Decoder *decoder) {
    decoder->takes_any_setting = recipe->source;
    decoder->version = g_strdup(recipe->version);
    decoder->syntax = g_strdup(recipe->syntax ? recipe->syntax : ini_value(adapter, "syntax"));
    if (recipe->dialect_file) {
        g_free(decoder->dialect_file);
        decoder->dialect_file = g_strdup(recipe->dialect_file);
    }
    if (words_include(ini_value(adapter, "settings"), "processors"))
        decoder_set(decoder, "processors",
                    recipe->processors ? recipe->processors : recipe->prefix);
}

bool catalogue_describe(const CatalogueEntry *entry, const char *name, const Isa *isa,
                        Decoder *decoder, GError **error) {
    /* A user's own adapter needs no section: it refuses an architecture itself. */
    const IniSection *settings =
        ini_section(isa->file, "decoder", entry->adapter ? entry->adapter_name : entry->name);
    if (!entry->worker)
        return fail(error, "the decoder '%s' is absent. To get it, %s.", name,
                    ini_value(entry->adapter, "get"));
    if (!settings && entry->adapter)
        return fail(error, "'%s' does not decode %s. `teasel list` shows the decoders that do.",
                    name, isa->name);
    *decoder = decoder_new(name, entry->adapter_name, entry->worker, isa);
    decoder->family = g_strdup(entry->family);
    decoder->dialect = g_strdup(entry->dialect);
    decoder->strict = ini_is_yes(settings, "strict");
    for (size_t i = 0; settings && i < settings->entries->len; i++) {
        const IniEntry *setting = settings->entries->pdata[i];
        decoder_set(decoder, setting->key, setting->value);
    }
    if (ini_entry(settings, "dialect"))
        take_dialect_setting(ini_entry(settings, "dialect"), decoder);
    if (entry->recipe)
        take_recipe(entry->recipe, entry->adapter, decoder);
    return true;
}

bool catalogue_prepare(const CatalogueEntry *entry, const Isa *isa, Decoder *decoder,
                       GError **error) {
    if (!catalogue_describe(entry, entry->name, isa, decoder, error))
        return false;
    if (link_probe(decoder, error))
        return true;
    decoder_clear(decoder);
    return false;
}
