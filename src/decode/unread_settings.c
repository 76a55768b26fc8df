#include "decode/unread_settings.h"

#include "base/error.h"
#include "base/nearest.h"
#include "base/paths.h"
#include "base/words.h"
#include "decode/link.h"
#include "isa/dialect_folders.h"

static const char keys_of_all[] = "strict rejections targets dialect explores";

static char *nearest_of(const char *word, const char *choices) {
    g_auto(GStrv) words = split_words(choices);
    g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **choice = words; *choice; choice++)
        g_hash_table_add(set, *choice);
    g_autofree char *nearest = nearest_words(word, set);
    return *nearest ? g_strdup_printf("The nearest are %s.", nearest)
                    : g_strdup_printf("Choose from: %s", choices);
}

static char *adapter_names(const Catalogue *catalogue) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < catalogue->adapters->sections->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "",
                               ((IniSection *)catalogue->adapters->sections->pdata[i])->name);
    return g_string_free(names, FALSE);
}

/* A changed copy of an adapter may read any key. */
static bool has_changed_copy(const Catalogue *catalogue, const char *adapter) {
    for (size_t i = 0; i < catalogue->recipes->len; i++) {
        const Recipe *recipe = catalogue->recipes->pdata[i];
        if (recipe->source && g_strcmp0(recipe->adapter, adapter) == 0)
            return true;
    }
    return false;
}

static void check_setting(const Catalogue *catalogue, const IniSection *adapter,
                          const IniEntry *setting) {
    g_autofree char *keys = g_strjoin(" ", keys_of_all, ini_value(adapter, "settings"),
                                      ini_value(adapter, "file-settings"), NULL);
    g_autofree char *adapters = adapter_names(catalogue);
    bool is_dialect = g_str_equal(setting->key, "dialect");
    const char *choices = is_dialect ? adapters : ini_value(adapter, setting->key);
    if (!words_include(keys, setting->key) && !has_changed_copy(catalogue, adapter->name)) {
        g_autofree char *advice = nearest_of(setting->key, keys);
        ini_warn(setting, "[decoder %s] has no key '%s', so this line is ignored. %s",
                 adapter->name, setting->key, advice);
        return;
    }
    if (!words_include(keys, setting->key) || (is_dialect && own_dialect_is_named(setting->value)))
        return;
    g_auto(GStrv) words = split_at(choices ? setting->value : NULL, ", ");
    for (char **word = words; *word; word++)
        if (!words_include(choices, *word))
            ini_warn(setting, "'%s' is no choice for %s. Choose from: %s", *word, setting->key,
                     choices);
}

void warn_of_unread_settings(const Catalogue *catalogue, const Isa *isa) {
    for (size_t i = 0; i < isa->file->sections->len; i++) {
        const IniSection *section = isa->file->sections->pdata[i];
        if (!g_str_equal(section->kind, "decoder"))
            continue;
        const IniSection *adapter = ini_section(catalogue->adapters, "adapter", section->name);
        const CatalogueEntry *entry = catalogue_find(catalogue, section->name, NULL);
        for (size_t j = 0; adapter && j < section->entries->len; j++)
            check_setting(catalogue, adapter, section->entries->pdata[j]);
        if (adapter || (entry && !entry->adapter))
            continue;
        g_autofree char *names = adapter_names(catalogue);
        g_autofree char *advice = nearest_of(section->name, names);
        ini_warn(section->entries->pdata[0], "[decoder %s] names no adapter, so it is ignored. %s",
                 section->name, advice);
    }
}

static void gather_named_files(const IniFile *file, GHashTable *read) {
    for (size_t i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        for (size_t j = 0; j < section->entries->len; j++) {
            const IniEntry *entry = section->entries->pdata[j];
            g_hash_table_add(read, g_path_get_basename(entry->path));
            if (g_str_equal(entry->key, "dialect"))
                g_hash_table_add(read, g_path_get_basename(entry->value));
        }
    }
}

static void check_folder(const char *folder, const char *usual, const Isa *isa) {
    g_autoptr(GPtrArray) names = folder_names(folder, ".ini");
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gather_named_files(isa->file, read);
    for (size_t i = 0; i < names->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.ini", folder, (char *)names->pdata[i]);
        g_autoptr(IniFile) file = ini_file_new();
        if (words_include(usual, names->pdata[i]) && ini_file_read(file, path, NULL, NULL))
            gather_named_files(file, read);
    }
    for (size_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *file_name = g_strconcat(name, ".ini", NULL);
        g_autofree char *advice = nearest_of(name, usual);
        if (!words_include(usual, name) && !g_hash_table_contains(read, file_name) &&
            !dialect_file_is_retired(file_name))
            warning("%s/%s:1: nothing reads this file. Give it to one decoder with "
                    "--decoder-option NAME:dialect=FILE and keep it elsewhere, or rename it. %s",
                    folder, file_name, advice);
    }
}

void warn_of_unread_dialects(const Catalogue *catalogue, const Isa *isa) {
    g_autofree char *shipped = data_path("dialects", NULL);
    g_autofree char *adapters = adapter_names(catalogue);
    g_autofree char *usual =
        g_strconcat(adapters, " common for-gnu-as for-llvm-mc for-comparison stems", NULL);
    g_autoptr(GPtrArray) folders = dialect_folders(isa, NULL);
    for (size_t i = 0; folders && i < folders->len; i++)
        if (!g_str_has_prefix(folders->pdata[i], shipped))
            check_folder(folders->pdata[i], usual, isa);
}

/* A shipped file names what only some versions know. */
void warn_of_unknown_words(const Decoder *decoder, const Isa *isa) {
    g_autofree char *folder = data_path("isa", NULL);
    g_autofree char *shipped = g_canonicalize_filename(folder, NULL);
    const IniSection *section = ini_section(isa->file, "decoder", decoder->adapter);
    for (size_t i = 0; section && i < section->entries->len; i++) {
        const IniEntry *setting = section->entries->pdata[i];
        g_autofree char *path = g_canonicalize_filename(setting->path, NULL);
        const char *word = decoder_unknown_word(decoder, setting->value);
        if (word && !g_str_has_prefix(path, shipped))
            ini_warn(setting, "%s does not know the %s '%s', and ignores it.", decoder->name,
                     setting->key, word);
    }
}
