#include "decode/decoder_option.h"

#include "base/error.h"
#include "base/words.h"

enum { LONGEST_STARTUP_SECONDS = 50, MOST_MEMORY_MIB = 1 << 20 };

static void replace(char **text, const char *with) {
    char *old = *text;
    *text = g_strdup(with);
    g_free(old);
}

/* A decoder of this command, or else of the catalogue: a wrapper may run without its original. */
static bool find_original(const Catalogue *catalogue, const Roster *roster, const char *name,
                          const char **family, const char **dialect, GError **error) {
    int index = roster_find(roster, name);
    if (index >= 0) {
        *family = roster->at[index].family;
        *dialect = roster->at[index].dialect;
        return true;
    }
    const CatalogueEntry *entry = catalogue_find(catalogue, name, error);
    *family = entry ? entry->family : NULL;
    *dialect = entry ? entry->dialect : NULL;
    return entry != NULL;
}

static bool take_after(Decoder *decoder, const char *key, const char *original,
                       const Catalogue *catalogue, Roster *roster, GError **error) {
    const char *family = NULL;
    const char *dialect = NULL;
    if (!find_original(catalogue, roster, original, &family, &dialect, error))
        return false;
    bool joins_family = g_str_equal(key, "family");
    /* A command of another decoder's family most likely passes that decoder's text on. */
    bool inherits = g_str_equal(decoder->adapter, "external") && !decoder->has_chosen_dialect;
    if (!joins_family || inherits)
        replace(&decoder->dialect, dialect);
    decoder->has_chosen_dialect |= !joins_family;
    if (!joins_family)
        return true;
    g_autofree char *old_family = g_strdup(decoder->family);
    g_autofree char *new_family = g_strdup(family);
    for (size_t d = 0; d < roster->count; d++)
        if (g_str_equal(roster->at[d].family, old_family))
            replace(&roster->at[d].family, new_family);
    return true;
}

static bool check_setting(const Decoder *decoder, const char *key, const char *value,
                          const Catalogue *catalogue, GError **error) {
    if (g_strv_contains((const char *[]){"isa", "byte-order", "syntax", "command", NULL}, key))
        return fail(error, "'%s' is set by --arch, --syntax or --external. Use that.", key);
    if (g_str_equal(key, "startup") &&
        !g_ascii_string_to_unsigned(value, 10, 1, LONGEST_STARTUP_SECONDS, NULL, NULL))
        return fail(error, "startup is '%s'. Give whole seconds from 1 to %d.", value,
                    LONGEST_STARTUP_SECONDS);
    if (g_str_equal(key, "protocol") && g_str_equal(decoder->adapter, "external") &&
        !g_str_equal(value, "1") && !g_str_equal(value, "2"))
        return fail(error, "protocol is '%s'. Give 1 or 2.", value);
    if (g_str_equal(key, "explores"))
        return words_include("yes no", value) ||
               fail(error, "explores is '%s'. Give yes or no.", value);
    if (decoder->takes_any_setting)
        return true;
    const IniSection *adapter = ini_section(catalogue->adapters, "adapter", decoder->adapter);
    const char *keys = ini_value(adapter, "settings");
    if (!words_include(keys, key))
        return decoder_setting(decoder, key) || fail(error,
                                                     "'%s' has no setting '%s'. Choose from: %s "
                                                     "family dialect strict memory explores",
                                                     decoder->name, key, keys);
    const char *choices = ini_value(adapter, key);
    g_auto(GStrv) words = split_at(choices ? value : NULL, ", ");
    for (char **word = words; *word; word++)
        if (!words_include(choices, *word))
            return fail(error, "unknown word '%s'. Choose from: %s", *word, choices);
    return true;
}

static bool apply(Decoder *decoder, const char *key, bool adds, const char *value,
                  const Catalogue *catalogue, Roster *roster, GError **error) {
    if (g_str_equal(key, "dialect") && (!*value || own_dialect_is_named(value))) {
        replace(&decoder->dialect_file, *value ? value : NULL);
        return true;
    }
    if (g_str_equal(key, "family") || g_str_equal(key, "dialect"))
        return take_after(decoder, key, value, catalogue, roster, error);
    if (g_str_equal(key, "strict")) {
        decoder->strict = g_str_equal(value, "yes");
        return decoder->strict || g_str_equal(value, "no") ||
               fail(error, "strict is '%s'. Give yes or no.", value);
    }
    if (g_str_equal(key, "memory")) {
        guint64 mib = 0;
        bool is_number = g_ascii_string_to_unsigned(value, 10, 1, MOST_MEMORY_MIB, &mib, NULL);
        decoder->memory_mib = mib;
        return is_number ||
               fail(error, "memory is '%s'. Give whole MiB from 1 to %d.", value, MOST_MEMORY_MIB);
    }
    if (!check_setting(decoder, key, value, catalogue, error))
        return false;
    const char *old = adds ? decoder_setting(decoder, key) : NULL;
    g_autofree char *whole = old && *old ? g_strconcat(old, ",", value, NULL) : g_strdup(value);
    decoder_set(decoder, key, whole);
    g_autofree char *earlier = decoder->users_words;
    decoder->users_words = g_strjoin(",", value, earlier, NULL);
    return true;
}

int decoder_option_apply(const char *option, const Catalogue *catalogue, Roster *roster,
                         GError **error) {
    enum { NAME = 1, KEY, PLUS, VALUE, PARTS };
    g_auto(GStrv) parts =
        g_regex_split_simple("^([^:=]+):([\\w-]+)(\\+?)=", option, G_REGEX_RAW, 0);
    if (g_strv_length(parts) != PARTS) {
        fail(error, "--decoder-option is '%s'. Write NAME:KEY=VALUE.", option);
        return -1;
    }
    int index = roster_find(roster, parts[NAME]);
    if (index < 0) {
        g_autofree char *names = roster_names(roster);
        fail(error, "--decoder-option names '%s', but the decoders are %s. Add it with --decoders.",
             parts[NAME], names);
        return -1;
    }
    if (apply(&roster->at[index], parts[KEY], *parts[PLUS], parts[VALUE], catalogue, roster, error))
        return index;
    g_prefix_error(error, "--decoder-option %s: ", option);
    return -1;
}
